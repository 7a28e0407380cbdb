// Output comes through pipes, although it ends in files: a program that opens /dev/stderr again
// would truncate a file, and would be the only one to learn of a full disk.
#include "os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>

#include "base/text.h"
#include "os/interrupt.h"
#include "os/meter.h"
#include "os/process_group.h"

namespace assay {
namespace {

using Sink = std::function<void(std::string_view)>;

// A pipe from one of a command's streams to a sink.
class OutputPipe {
 public:
  explicit OutputPipe(Sink sink) : sink_(std::move(sink)) {
    std::array<int, 2> ends = {};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_on("make", "a pipe");
    reader_ = Descriptor(ends[0]);
    writer_ = Descriptor(ends[1]);
    ::fcntl(reader_.get(), F_SETFL, O_NONBLOCK);
  }

  int reader() const { return reader_.get(); }
  int writer() const { return writer_.get(); }
  void close_writer() { writer_ = Descriptor(); }
  uint64_t bytes() const { return bytes_; }

  // Moves one piece to the sink. False if there was none.
  bool pump() {
    if (!reader_) return false;
    std::array<char, 1 << 16> piece;
    const ssize_t count = ::read(reader_.get(), piece.data(), piece.size());
    if (count == 0) reader_ = Descriptor();
    if (count <= 0) return false;
    // A full pipe stalls the program, which would be timed as its own slowness.
    if (!enlarged_ && static_cast<size_t>(count) == piece.size()) {
      enlarged_ = true;
      ::fcntl(reader_.get(), F_SETPIPE_SZ, 1 << 20);
    }
    bytes_ += static_cast<uint64_t>(count);
    sink_({piece.data(), static_cast<size_t>(count)});
    return true;
  }

 private:
  Sink sink_;
  Descriptor reader_;
  Descriptor writer_;
  uint64_t bytes_ = 0;
  bool enlarged_ = false;
};

// On failure errno says why. Opening a FIFO must not wait for a writer: no timeout runs yet.
Descriptor open_input(const fs::path& path) {
  Descriptor input(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (struct stat status = {};
      input && ::fstat(input.get(), &status) == 0 && S_ISDIR(status.st_mode)) {
    input = Descriptor();
    errno = EISDIR;
  }
  if (input) ::fcntl(input.get(), F_SETFL, 0);
  return input;
}

// A shell reports a child's death by a signal as 128 more than its number. Else this is 0.
int signal_in_exit_status(int status) { return status > 128 && status < 160 ? status - 128 : 0; }

// A batch system that cancels a job signals its processes one by one, and assay may be the last. A
// program must not be blamed for a signal that was meant for all.
constexpr std::chrono::milliseconds kSignalLag(250);

bool was_told_to_end(int status) {
  const int signal =
      WIFSIGNALED(status) ? WTERMSIG(status) : signal_in_exit_status(WEXITSTATUS(status));
  return signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

// Runs one command: it moves the output to the sinks, enforces the limits, and ends all that the
// command has started.
class Supervisor {
 public:
  // Without an `err` sink, both streams share the first pipe and keep their order.
  Supervisor(const Process& process, Sink out, Sink err) : process_(process) {
    pipes_.emplace_back(std::move(out));
    if (err) pipes_.emplace_back(std::move(err));
  }

  Exit run() {
    catch_interrupts();
    throw_if_interrupted();
    const fs::path input_path = process_.stdin_file.empty() ? "/dev/null" : process_.stdin_file;
    const Descriptor input = open_input(input_path);
    if (!input && (errno == EMFILE || errno == ENFILE)) fail_on("read", input_path);
    if (!input) return not_started("read its stdin, " + input_path.string(), errno);

    start_ = std::chrono::steady_clock::now();
    std::optional<ProcessGroup> group;
    try {
      group.emplace(process_.arguments, process_.env, process_.folder,
                    StandardStreams{input.get(), pipes_.front().writer(), pipes_.back().writer()});
    } catch (const std::system_error& error) {
      const int cause = error.code().value();
      if (cause == EAGAIN || cause == ENOMEM || cause == EMFILE || cause == ENFILE)
        fail("cannot start a process: {}", error.what());
      return not_started("start " + process_.arguments[0], cause);
    }
    for (OutputPipe& pipe : pipes_) pipe.close_writer();
    Exit exit = finish(*group);
    for (const OutputPipe& pipe : pipes_) exit.stream_bytes += pipe.bytes();
    return exit;
  }

 private:
  static constexpr double kCheckSeconds = 0.05;

  static Exit not_started(const std::string& action, int cause) {
    return {Exit::Kind::kNotStarted, cause, 0,
            fmt::format("could not {}: {}", action, std::generic_category().message(cause))};
  }

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  bool wrote_too_much(bool check_files) {
    if (check_files && process_.other_output) file_bytes_ = process_.other_output();
    uint64_t total = file_bytes_;
    for (const OutputPipe& pipe : pipes_) total += pipe.bytes();
    return total > process_.max_output;
  }

  // Returns whether the leader ended by itself.
  bool watch(const ProcessGroup& group) {
    // Before Linux 5.3 there is no pidfd, and the end is noticed by asking often.
    const Descriptor leader(static_cast<int>(::syscall(SYS_pidfd_open, group.leader(), 0)));
    const timespec patience = {0, leader ? static_cast<long>(kCheckSeconds * 1e9) : 200'000};
    double next_check = kCheckSeconds;
    while (true) {
      std::vector<pollfd> events = {{leader.get(), POLLIN, 0}, {catch_interrupts(), POLLIN, 0}};
      for (const OutputPipe& pipe : pipes_) events.push_back({pipe.reader(), POLLIN, 0});
      ::ppoll(events.data(), events.size(), &patience, nullptr);
      if (leader ? events[0].revents != 0 : group.leader_has_ended()) return true;
      for (size_t i = 0; i < pipes_.size(); ++i) {
        if (events[2 + i].revents != 0) pipes_[i].pump();
      }
      const double now = elapsed();
      const bool check_files = now >= next_check;
      if (check_files) next_check = now + kCheckSeconds;
      if (was_interrupted() || now > process_.timeout || wrote_too_much(check_files)) return false;
    }
  }

  // After `exec > >(tee log)`, the last lines are still in tee when the shell ends. A helper that
  // holds a pipe but sleeps is not waited for.
  void let_helpers_finish(const ProcessGroup& group) {
    constexpr double kGraceSeconds = 1;
    constexpr int kIdleLooks = 3;
    constexpr int kLookMilliseconds = 2;
    const double deadline = elapsed() + kGraceSeconds;
    for (int idle = 0; idle < kIdleLooks && elapsed() < deadline && !wrote_too_much(false);) {
      std::vector<pollfd> events;
      for (OutputPipe& pipe : pipes_) {
        pipe.pump();
        if (pipe.reader() >= 0) events.push_back({pipe.reader(), POLLIN, 0});
      }
      if (events.empty()) return;
      const bool stirs = ::poll(events.data(), events.size(), kLookMilliseconds) > 0;
      idle = stirs || group.is_at_work() ? 0 : idle + 1;
    }
  }

  Exit finish(ProcessGroup& group) {
    const bool ended = watch(group);
    const double seconds = elapsed();
    if (ended) let_helpers_finish(group);
    if (!ended && !wrote_too_much(false)) group.ask_to_end();
    const int status = group.end();
    if (ended && was_told_to_end(status))
      sleep_until(std::chrono::steady_clock::now() + kSignalLag);
    throw_if_interrupted();
    for (OutputPipe& pipe : pipes_) {
      while (!wrote_too_much(false) && pipe.pump()) {
      }
    }
    if (wrote_too_much(false) || wrote_too_much(true)) {
      return {Exit::Kind::kTooMuchOutput, 0, seconds,
              fmt::format("wrote more than max_output ({})", format_bytes(process_.max_output))};
    }
    if (ended) return exit_of(status, seconds);
    return {Exit::Kind::kTimedOut, 0, seconds,
            "timed out after " + format_seconds(process_.timeout)};
  }

  const Process& process_;
  std::vector<OutputPipe> pipes_;
  std::chrono::steady_clock::time_point start_;
  uint64_t file_bytes_ = 0;
};

Sink file_sink(const fs::path& path, std::optional<FileWriter>& file) {
  // What an earlier command left there must not pass for the output of one that prints nothing.
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) file.emplace(path);
  return [&path, &file](std::string_view bytes) {
    if (!file) file.emplace(path);
    file->write(bytes);
  };
}

}  // namespace

std::string signal_name(int signal) {
  const char* name = ::sigabbrev_np(signal);
  return name ? fmt::format("SIG{}", name) : fmt::format("signal {}", signal);
}

Exit exit_of(int status, double seconds) {
  if (WIFSIGNALED(status)) {
    const int signal = WTERMSIG(status);
    return {Exit::Kind::kSignalled, signal, seconds, "died of " + signal_name(signal)};
  }
  const int code = WEXITSTATUS(status);
  return {Exit::Kind::kExited, code, seconds, describe_exit_status(code)};
}

Exit run_process(const Process& process) {
  std::optional<FileWriter> out;
  std::optional<FileWriter> err;
  const bool shared = process.stdout_file == process.stderr_file;
  Exit exit = Supervisor(process, file_sink(process.stdout_file, out),
                         shared ? Sink() : file_sink(process.stderr_file, err))
                  .run();
  if (out) out->close();
  if (err) err->close();
  return exit;
}

std::string describe_exit_status(int status) {
  const int signal = signal_in_exit_status(status);
  return fmt::format("exited with status {}{}", status,
                     signal != 0 ? " (" + signal_name(signal) + ")" : "");
}

Captured capture_process(std::vector<std::string> arguments, Environment env,
                         const fs::path& folder, double timeout, uint64_t most_bytes) {
  const Process process = {.arguments = std::move(arguments),
                           .env = std::move(env),
                           .folder = folder,
                           .timeout = timeout,
                           .max_output = most_bytes};
  Captured captured;
  const auto keep = [&](std::string_view bytes) { captured.output += bytes; };
  captured.exit = Supervisor(process, keep, Sink()).run();
  return captured;
}

}  // namespace assay
