// Each command has a session, and so a process group, which one signal ends. A member that leaves
// the group (a daemon, `setsid`, `timeout`) is found again because assay is a subreaper: once its
// parents are gone it becomes assay's child, and a mark in its environment says whose it is.
#include "os/process_group.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <fstream>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>

#include "base/text.h"
#include "os/files.h"
#include "os/host.h"
#include "os/process_table.h"
#include "os/watchdog.h"

namespace assay {
namespace {

constexpr std::string_view kMarkVariable = "ASSAY_PROCESS_GROUP=";

// All marks have one length, since the size of the environment moves a program's stack and so
// changes its speed.
std::string mark_of_this_assay() { return fmt::format("{}{:08}-", kMarkVariable, ::getpid()); }
std::string group_mark(uint64_t number) {
  return fmt::format("{}{:010}", mark_of_this_assay(), number);
}

// The groups that have not ended, by number. A leader is 0 while it is being started.
struct RunningGroups {
  RunningGroups() {
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);  // if inherited as ignored, no exit status would be kept
  }

  std::mutex mutex;
  uint64_t next_number = 0;
  std::map<uint64_t, pid_t> leaders;
  Watchdog watchdog{mark_of_this_assay()};

  void tell_watchdog() const {
    std::vector<pid_t> sessions;
    sessions.reserve(leaders.size() + 1);
    for (const auto& [number, leader] : leaders) sessions.push_back(leader);
    watchdog.set_sessions(std::move(sessions));
  }
};

RunningGroups& running_groups() {
  static RunningGroups all;
  return all;
}

// Whether `child` belongs to a group that has not ended. If its group cannot be told, it lives
// until a group ends with no other running.
bool is_in_running_group(pid_t child, pid_t ended_session, const RunningGroups& all) {
  const pid_t session = ::getsid(child);
  if (session == ended_session) return false;
  if (session == ::getsid(0)) return true;  // not part of any command
  for (const auto& [number, leader] : all.leaders) {
    if (leader == session) return true;
  }
  const std::string env = environment_of(child);
  if (!contains(env, kMarkVariable)) return !all.leaders.empty();
  const auto marked = [&](const auto& group) { return contains(env, group_mark(group.first)); };
  const auto starting = [](const auto& group) { return group.second == 0; };
  // Before its exec, a new leader still shows the environment of assay, which may have a mark too.
  const bool may_be_starting = session == child && std::ranges::any_of(all.leaders, starting) &&
                               !contains(env, mark_of_this_assay());
  return may_be_starting || std::ranges::any_of(all.leaders, marked);
}

int reap(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

// Each one that is killed may leave new orphans, hence the loop.
void end_orphans(pid_t ended_session, const RunningGroups& all) {
  for (bool found = true; found;) {
    found = false;
    for (const pid_t child : own_children()) {
      if (is_in_running_group(child, ended_session, all) || ::kill(child, SIGKILL) != 0) continue;
      reap(child);
      found = true;
    }
  }
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// Returns an errno value.
int spawn_session(pid_t& child, const std::string& program,
                  const std::vector<std::string>& arguments, const std::vector<std::string>& env,
                  const fs::path& folder, StandardStreams streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, streams.in, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, streams.out, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, streams.err, STDERR_FILENO);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawn(&child, program.c_str(), &actions, &attributes,
                                c_strings(arguments).data(), c_strings(env).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

std::string program_to_start(const std::string& name, const Environment& env) {
  if (contains(name, "/")) return name;
  if (name == "bash") {
    static const fs::path kBash = find_program("bash", caller_environment()).value_or("/bin/bash");
    return kBash;
  }
  const auto found = find_program(name, env);
  if (!found) throw std::system_error(ENOENT, std::generic_category());
  return *found;
}

ProcessGroup::ProcessGroup(const std::vector<std::string>& arguments, const Environment& env,
                           const fs::path& folder, StandardStreams streams) {
  const std::string program = program_to_start(arguments.at(0), env);
  RunningGroups& all = running_groups();
  {
    const std::lock_guard lock(all.mutex);
    number_ = all.next_number++;
    all.leaders[number_] = 0;
  }
  std::vector<std::string> assignments = {group_mark(number_)};
  for (const auto& [name, value] : env) {
    std::string assignment = name + "=" + value;
    if (!assignment.starts_with(kMarkVariable)) assignments.push_back(std::move(assignment));
  }
  const int error = spawn_session(leader_, program, arguments, assignments, folder, streams);
  const std::lock_guard lock(all.mutex);
  if (error != 0) {
    all.leaders.erase(number_);
    throw std::system_error(error, std::generic_category());
  }
  all.leaders[number_] = leader_;
  all.tell_watchdog();
}

ProcessGroup::~ProcessGroup() {
  try {
    if (leader_ != 0) end();
  } catch (...) {
    // The process group is dead by now. Orphans that could not be listed go with the next group.
  }
}

bool ProcessGroup::leader_has_ended() const {
  siginfo_t info = {};
  return ::waitid(P_PID, static_cast<id_t>(leader_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid != 0;
}

bool ProcessGroup::is_at_work() const {
  // Reading every process is slow, and usually nothing is left of a group whose leader has ended.
  const auto is_orphan = [&](pid_t child) {
    return child != leader_ && ::getsid(child) == leader_;
  };
  if (leader_has_ended() && std::ranges::none_of(own_children(), is_orphan)) return false;
  return std::ranges::any_of(all_processes(), [&](const ProcessState& process) {
    return process.session == leader_ && (process.state == 'R' || process.state == 'D');
  });
}

void ProcessGroup::ask_to_end() const {
  ::kill(-leader_, SIGTERM);
  for (int waited = 0; waited < 1000 && !leader_has_ended(); waited += 2) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

int ProcessGroup::end() {
  // The leader is not reaped before this, so its number cannot yet name another group.
  ::kill(-leader_, SIGKILL);
  const int status = reap(leader_);
  RunningGroups& all = running_groups();
  const std::lock_guard lock(all.mutex);
  all.leaders.erase(number_);
  all.tell_watchdog();
  end_orphans(std::exchange(leader_, 0), all);
  return status;
}

}  // namespace assay
