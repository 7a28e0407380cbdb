#include "kernel/judge/worker_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "os/host.h"
#include "os/process.h"

namespace assay::kernel {
namespace {

constexpr size_t kLogHalfBytes = 600;

// For requests that run none of the solution's code. Waking a GPU can take many seconds.
constexpr double kSetUpSeconds = 300;

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Only the judge can find a wrong value or a timeout.
bool is_for_a_worker_to_report(Status failure) {
  return failure == Status::kIncorrectShape || failure == Status::kIncorrectDtype ||
         failure == Status::kRuntimeError || failure == Status::kCompileError;
}

[[noreturn]] void fail_protocol() {
  throw CallFailure{Status::kRuntimeError, "wrote to a file descriptor that is not its own"};
}

}  // namespace

WorkerProcess::WorkerProcess(const fs::path& parent, const std::vector<std::string>& command)
    : folder_(parent) {
  std::array<int, 2> ends = {};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_on("make", "a socket");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_socket(ends[1]);
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_on("make", "a pipe");
  log_pipe_ = Descriptor(ends[0]);
  const Descriptor far_pipe(ends[1]);
  ::fcntl(log_pipe_.get(), F_SETFL, O_NONBLOCK);

  const std::string program = support_folder() / "assay-worker";
  std::vector arguments = {program};
  arguments.insert(arguments.end(), command.begin(), command.end());
  try {
    processes_.emplace(arguments, caller_environment(), folder_.path(),
                       StandardStreams{far_socket.get(), far_pipe.get(), far_pipe.get()});
  } catch (const std::system_error& error) {
    fail("cannot start {}: {}", program, error.what());
  }
}

void WorkerProcess::allow(double timeout, double load_seconds) {
  timeout_ = timeout;
  load_seconds_ = load_seconds;
  used_seconds_ = 0;
}

WorkerReply WorkerProcess::ask(WorkerRequest request, int descriptor) {
  if (!processes_) throw CallFailure{Status::kRuntimeError, "it has ended"};
  const bool loads = request.action == WorkerAction::kLoad && load_seconds_ > 0;
  const bool charged = request.action > WorkerAction::kSetUp && !loads;
  double patience = loads ? load_seconds_ : kSetUpSeconds;
  if (charged) patience = timeout_ - used_seconds_;
  busy_polls_ |= request.busy_polls;
  request.nonce = nonces_();
  const double start = steady_seconds();
  send(request, descriptor);
  const auto answer = await_reply(patience);
  if (!answer) {
    processes_.reset();
    if (charged) {
      throw CallFailure{
          Status::kTimeout,
          fmt::format("used up the {} that --timeout gives a workload", format_seconds(timeout_))};
    }
    throw CallFailure{Status::kTimeout,
                      (loads ? "did not load in " : "no answer in ") + format_seconds(patience)};
  }
  const WorkerReply& reply = *answer;
  round_trip_seconds_ = steady_seconds() - start;
  if (charged) used_seconds_ += round_trip_seconds_;

  if (reply.nonce != request.nonce) fail_protocol();
  if (reply.status == Status::kPassed) return reply;
  if (!is_for_a_worker_to_report(reply.status)) fail_protocol();
  throw CallFailure{reply.status, one_line(get_text(reply.reason), 400),
                    get_text(reply.missing_module)};
}

// If it cannot be sent then no reply comes, and the wait tells why.
void WorkerProcess::send(const WorkerRequest& request, int descriptor) const {
  iovec content = {const_cast<WorkerRequest*>(&request), sizeof request};
  msghdr message = {.msg_iov = &content, .msg_iovlen = 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptor)> control = {};
  if (descriptor >= 0) {
    message.msg_control = control.data();
    message.msg_controllen = control.size();
    cmsghdr* const header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(sizeof descriptor);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
  }
  ::sendmsg(socket_.get(), &message, MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::optional<WorkerReply> WorkerProcess::receive() const {
  WorkerReply reply = {};
  const ssize_t count = ::recv(socket_.get(), &reply, sizeof reply, MSG_DONTWAIT | MSG_TRUNC);
  if (count <= 0) return std::nullopt;
  if (count != sizeof reply) fail_protocol();
  return reply;
}

std::optional<WorkerReply> WorkerProcess::await_reply(double patience) {
  const double deadline = steady_seconds() + patience;
  const double poll_until = busy_polls_ ? steady_seconds() + kBusyPollSeconds : 0;
  std::array<pollfd, 2> events = {{{socket_.get(), POLLIN, 0}, {log_pipe_.get(), POLLIN, 0}}};
  while (steady_seconds() < deadline) {
    // A child of the worker may hold the socket open, so its end has to be asked about.
    const int milliseconds = events[0].fd < 0 ? 1 : 20;
    ::poll(events.data(), events.size(), steady_seconds() < poll_until ? 0 : milliseconds);
    if (const auto reply = receive()) return *reply;
    if (events[0].revents & POLLHUP) events[0].fd = -1;
    if (!read_log() && (events[1].revents & POLLHUP)) events[1].fd = -1;
    if (!processes_->leader_has_ended()) continue;
    if (const auto last_words = receive()) return *last_words;
    const Exit exit = exit_of(processes_->end(), 0);
    processes_.reset();
    throw CallFailure{Status::kRuntimeError, exit.description};
  }
  return std::nullopt;
}

bool WorkerProcess::read_log() {
  std::array<char, 1 << 16> piece;
  const ssize_t count = ::read(log_pipe_.get(), piece.data(), piece.size());
  if (count <= 0) return false;
  log_bytes_ += static_cast<uint64_t>(count);
  log_.append(piece.data(), static_cast<size_t>(count));
  if (log_.size() > 2 * kLogHalfBytes) log_.erase(kLogHalfBytes, log_.size() - 2 * kLogHalfBytes);
  return true;
}

void WorkerProcess::pause() const {
  if (processes_) ::kill(-processes_->leader(), SIGSTOP);
}

void WorkerProcess::resume() const {
  if (processes_) ::kill(-processes_->leader(), SIGCONT);
}

void WorkerProcess::let_end() {
  constexpr double kPatienceSeconds = 20;
  ::shutdown(socket_.get(), SHUT_WR);
  try {
    if (processes_) await_reply(kPatienceSeconds);
  } catch (const CallFailure&) {  // NOLINT(bugprone-empty-catch): it has ended
  }
}

std::string WorkerProcess::finish() {
  processes_.reset();
  return take_log();
}

void WorkerProcess::fail_to_start(const CallFailure& failure) {
  const std::string log = finish();
  fail("the worker could not start: {}{}{}", failure.reason, log.empty() ? "" : "\n", log);
}

std::string WorkerProcess::take_log() {
  constexpr int kMostPieces = 32;  // more than a pipe holds
  for (int piece = 0; piece < kMostPieces && read_log(); ++piece) {
  }
  std::string log = std::exchange(log_, {});
  if (log_bytes_ > log.size()) {
    log.insert(kLogHalfBytes,
               fmt::format("\n[{} left out]\n", format_bytes(log_bytes_ - log.size())));
  }
  log_bytes_ = 0;
  return printable(trim(log));
}

}  // namespace assay::kernel
