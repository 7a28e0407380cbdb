#include "kernel/worker/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "kernel/worker/device.h"

namespace assay::kernel {
namespace {

int judge_socket = -1;
uint64_t latest_nonce = 0;
pid_t worker_process = 0;
bool busy_polls = false;

}  // namespace

void open_channel() {
  worker_process = ::getpid();
  judge_socket = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
  const int nothing = ::open("/dev/null", O_RDONLY);
  ::dup2(nothing, STDIN_FILENO);
  ::close(nothing);
}

std::optional<Received> receive_request() {
  Received received = {.descriptor = -1};
  iovec content = {&received.request, sizeof received.request};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control = {};
  msghdr message = {.msg_iov = &content,
                    .msg_iovlen = 1,
                    .msg_control = control.data(),
                    .msg_controllen = control.size()};
  const auto start = std::chrono::steady_clock::now();
  pollfd request = {judge_socket, POLLIN, 0};
  while (busy_polls && seconds_since(start) < kBusyPollSeconds && ::poll(&request, 1, 0) == 0) {
  }
  ssize_t count = 0;
  while ((count = ::recvmsg(judge_socket, &message, 0)) < 0 && errno == EINTR) {
  }
  if (count != sizeof received.request) return std::nullopt;
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    std::memcpy(&received.descriptor, CMSG_DATA(header), sizeof(int));
  }
  latest_nonce = received.request.nonce;
  busy_polls |= received.request.busy_polls;
  return received;
}

void send_reply(WorkerReply reply) {
  if (::getpid() != worker_process) ::_exit(0);  // a solution forked, and both halves came back
  reply.nonce = latest_nonce;
  while (::send(judge_socket, &reply, sizeof reply, MSG_NOSIGNAL) < 0 && errno == EINTR) {
  }
}

void send_failure(Status status, std::string_view reason, std::string_view missing_module) {
  WorkerReply reply = {.status = status};
  put_text(reply.reason, reason);
  put_text(reply.missing_module, missing_module);
  send_reply(reply);
}

}  // namespace assay::kernel
