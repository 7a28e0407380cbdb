// The process in which a reference or a solution runs. It contains faults; it is no security
// sandbox.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>

#include "kernel/worker/channel.h"
#include "kernel/worker/session.h"

namespace assay::kernel {
namespace {

// The worker goes on in a child, and this process only passes on how that ended. A solution that
// stops or kills its parent thus does not reach the judge.
void stand_in_as_parent() {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const pid_t child = ::fork();
  if (child <= 0) return;
  int status = 0;
  ::waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
  ::_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

void contain_faults() {
  const rlimit no_core = {0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  stand_in_as_parent();
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // the first to go when memory runs out
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);      // what it printed before a crash is kept
}

Reply answer(const Received& received, std::optional<Session>& session) {
  Reply reply = {.status = Status::kPassed};
  switch (received.request.action) {
    case WorkerAction::kDescribeGpu:
      reply.gpu = describe_gpu();
      break;
    case WorkerAction::kSetUp:
      session.emplace(received.descriptor);
      break;
    case WorkerAction::kLoad:
      session->load();
      break;
    case WorkerAction::kCall:
      reply.times = session->call(received.request);
      break;
    case WorkerAction::kAudit:
      session->audit();
      break;
    case WorkerAction::kFetch:
      session->fetch(received.request);
      break;
  }
  return reply;
}

[[noreturn]] void serve() {
  contain_faults();
  open_channel();
  std::optional<Session> session;
  while (const auto received = receive_request()) {
    try {
      send_reply(answer(*received, session));
    } catch (const CallFailure& failure) {
      send_failure(failure.status, failure.reason);
    }
  }
  ::_exit(0);  // without the solution's destructors, which could hang
}

}  // namespace
}  // namespace assay::kernel

int main() { assay::kernel::serve(); }
