// The worker: the process in which a reference or a solution runs. It contains faults, and is no
// security sandbox. Given a command, such as Python with assay_worker.py, it sets the same limits
// and then becomes that command.
//
// Start with protocol.h, which has the requests of the judge. serve.h answers them, and a Session
// (session.h) holds one workload. The Code (code.h) is a compiled library or Python
// (python/bridge.cpp), and the Device (device.h) is the CPU or a GPU (cuda/gpu.cpp).
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>

#include "kernel/worker/channel.h"
#include "kernel/worker/serve.h"

namespace assay::kernel {
namespace {

// The worker goes on in a child, and this process only passes on how that ended. A solution that
// stops or kills its parent thus does not reach the judge.
void fork_worker() {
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
  fork_worker();
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // the first to go when memory runs out
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);      // what it printed before a crash is kept
}

}  // namespace
}  // namespace assay::kernel

int main(int argc, char** argv) {
  assay::kernel::contain_faults();
  if (argc > 1) {
    ::execvp(argv[1], argv + 1);
    std::perror(argv[1]);
    return 1;
  }
  assay::kernel::open_channel();
  assay::kernel::serve(*assay::kernel::compiled_code());
}
