// meter FILE EVENT PROGRAM NAME [ARGUMENT...] runs a program under that name, and ends as it does.
//
// It writes "MICROSECONDS KILOBYTES COUNT" to FILE: the processor time of all that the program
// started, the peak memory of the largest process, and the count of a perf event. EVENT is
// "TYPE:CONFIG" or "-", and the count is 0 without one. FILE is not made if the program cannot be
// started.
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cinttypes>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int kNotStarted = 127;

// Opens a counter that stays off in this process. Each child inherits it and turns it on at its
// exec, and reading it gives the sum over all of them. Only user code counts, which is all that a
// perf_event_paranoid of 2 allows. Returns -1 if there is no such counter.
int open_counter(const char* event) {
  char* colon = nullptr;
  perf_event_attr attributes = {};
  attributes.type = static_cast<uint32_t>(std::strtoul(event, &colon, 10));
  if (*colon != ':') return -1;
  attributes.config = std::strtoull(colon + 1, nullptr, 10);
  attributes.size = sizeof attributes;
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  attributes.disabled = 1;
  attributes.enable_on_exec = 1;
  attributes.inherit = 1;
  attributes.exclude_kernel = 1;
  attributes.exclude_hv = 1;
  return static_cast<int>(
      ::syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

// Returns 0 if the counter missed a part, as when it had to be shared or some cores lack it.
uint64_t whole_count(int counter) {
  std::array<uint64_t, 3> values = {};
  const bool is_read = ::read(counter, values.data(), sizeof values) == sizeof values;
  const auto [count, enabled, running] = values;
  return is_read && enabled == running ? count : 0;
}

void write_usage(const char* path, int counter) {
  rusage usage = {};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  const long microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 +
                            usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
  ::dprintf(::open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600), "%ld %ld %" PRIu64 "\n", microseconds,
            usage.ru_maxrss, whole_count(counter));
}

// Returns the child's wait status. Meanwhile it reaps orphans, and hands SIGTERM on to the child's
// group.
int wait_for(pid_t child, const sigset_t& blocked) {
  int own_status = 0;
  for (bool has_ended = false; !has_ended;) {
    if (::sigwaitinfo(&blocked, nullptr) == SIGTERM) ::kill(-child, SIGTERM);
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) own_status = status;
      has_ended = has_ended || ended == child;
    }
  }
  return own_status;
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 5) return kNotStarted;
  // Orphans become the meter's children, so that their usage counts.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  ::pthread_sigmask(SIG_BLOCK, &all, &before);
  const int counter = open_counter(arguments[2]);
  std::array<int, 2> failed = {};
  if (::pipe2(failed.data(), O_CLOEXEC) != 0) return kNotStarted;

  const pid_t child = ::fork();
  if (child == 0) {
    ::setpgid(0, 0);  // as it would lead its group without the meter
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    ::execv(arguments[3], arguments + 4);
    return ::write(failed[1], "!", 1) == 1 ? kNotStarted : EXIT_FAILURE;
  }
  ::close(failed[1]);
  if (char mark = 0; child < 0 || ::read(failed[0], &mark, 1) == 1) return kNotStarted;

  const int status = wait_for(child, all);
  write_usage(arguments[1], counter);
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);

  ::prctl(PR_SET_DUMPABLE, 0);  // the program has left its own core
  sigdelset(&all, WTERMSIG(status));
  ::pthread_sigmask(SIG_SETMASK, &all, nullptr);
  ::raise(WTERMSIG(status));
  return EXIT_FAILURE;
}
