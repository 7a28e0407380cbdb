#include "os/watchdog.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <set>
#include <thread>

#include "base/text.h"
#include "os/host.h"
#include "os/process_table.h"

namespace assay {
namespace {

// The watchdog gets the file of sessions in place of a standard output, which it does not need.
constexpr int kSessionsDescriptor = STDOUT_FILENO;
constexpr pid_t kEndOfSessions = -1;

std::set<pid_t> read_sessions() {
  std::set<pid_t> sessions;
  pid_t session = 0;
  for (off_t at = 0;
       ::pread(kSessionsDescriptor, &session, sizeof session, at) > 0 && session != kEndOfSessions;
       at += sizeof session)
    sessions.insert(session);
  sessions.erase(0);
  return sessions;
}

// Returns whether there were any.
bool signal_commands(int signal, const std::set<pid_t>& sessions, const std::string& mark) {
  bool any = false;
  for (const ProcessState& process : all_processes()) {
    if (process.state != 'Z' &&
        (sessions.contains(process.session) || contains(environment_of(process.id), mark)))
      any = ::kill(process.id, signal) == 0 || any;
  }
  return any;
}

}  // namespace

Watchdog::Watchdog(const std::string& mark) : sessions_(::memfd_create("sessions", MFD_CLOEXEC)) {
  std::array<int, 2> ends = {};
  if (!sessions_ || ::pipe2(ends.data(), O_CLOEXEC) != 0) return;
  const Descriptor reader(ends[0]);
  pipe_ = Descriptor(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, reader.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, sessions_.get(), kSessionsDescriptor);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  // A group of its own, since `timeout -s KILL` and CI runners kill all of assay's.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = "watchdog";
  std::string argument = mark;
  const std::array<char*, 3> arguments = {name.data(), argument.data(), nullptr};
  if (posix_spawn(&process_, (support_folder() / name).c_str(), &actions, &attributes,
                  arguments.data(), environ) != 0)
    process_ = 0;
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

Watchdog::~Watchdog() {
  if (process_ != 0 && ::kill(process_, SIGKILL) == 0) ::waitpid(process_, nullptr, 0);
}

void Watchdog::set_sessions(std::vector<pid_t> sessions) const {
  sessions.push_back(kEndOfSessions);
  [[maybe_unused]] const ssize_t written =
      ::pwrite(sessions_.get(), sessions.data(), sessions.size() * sizeof(pid_t), 0);
}

void end_abandoned_commands(const std::string& mark) {
  using namespace std::chrono_literals;
  const std::set<pid_t> sessions = read_sessions();
  // A moment's grace, in which a launcher such as srun can end its remote part.
  if (!signal_commands(SIGTERM, sessions, mark)) return;
  std::this_thread::sleep_for(1s);
  // One may start another before it dies, and one that waits for a dead file server never dies.
  for (int round = 0; round < 20 && signal_commands(SIGKILL, sessions, mark); ++round)
    std::this_thread::sleep_for(50ms);
}

}  // namespace assay
