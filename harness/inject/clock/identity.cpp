// Lets `assay suggest` tell which text of an output is the host's name, or a process id.
//
//   ASSAY_HOST=NAME    what gethostname() and uname() give
//   ASSAY_PIDS=FILE    each process adds its own id and its parent's to this file
#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): the environment is only read
const char* made_up_host() { return std::getenv("ASSAY_HOST"); }
const char* pids_file() { return std::getenv("ASSAY_PIDS"); }
// NOLINTEND(concurrency-mt-unsafe)

// Process ids are recorded and not faked, since the program may send signals to them.
void note_process() {
  const int file = open(pids_file(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0) return;
  char line[32];
  const int size = std::snprintf(line, sizeof line, "%d\n%d\n", getpid(), getppid());
  [[maybe_unused]] const ssize_t written = write(file, line, static_cast<size_t>(size));
  close(file);
}

[[gnu::constructor]] void note_processes() {
  if (pids_file() == nullptr) return;
  note_process();
  pthread_atfork(nullptr, nullptr, note_process);
}

}  // namespace

int fake_uname(utsname* system) __asm__("uname");
int fake_gethostname(char* name, size_t size) __asm__("gethostname");

int fake_uname(utsname* system) {
  if (syscall(SYS_uname, system) != 0) return -1;
  if (made_up_host() != nullptr)
    std::snprintf(system->nodename, sizeof system->nodename, "%s", made_up_host());
  return 0;
}

int fake_gethostname(char* name, size_t size) {
  utsname system = {};
  if (fake_uname(&system) != 0) return -1;
  std::snprintf(name, size, "%s", system.nodename);
  return 0;
}
