#include "os/process_table.h"

#include <fcntl.h>
#include <unistd.h>

#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"

namespace assay {
namespace {

std::string read_proc(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  char piece[4096];
  for (ssize_t count = 0; (count = ::read(file.get(), piece, sizeof piece)) > 0;) {
    text.append(piece, static_cast<size_t>(count));
  }
  return text;
}

}  // namespace

std::vector<ProcessState> all_processes() {
  std::vector<ProcessState> processes;
  for (const std::string& name : list_folder("/proc")) {
    if (!is_digit(name[0])) continue;
    const std::string stat = read_proc("/proc/" + name + "/stat");
    std::istringstream fields(stat.substr(stat.rfind(')') + 1));
    ProcessState process = {std::stoi(name)};
    if (fields >> process.state >> process.parent >> process.group >> process.session)
      processes.push_back(process);
  }
  return processes;
}

// Orphans go to the main thread, so its list of children holds them all.
std::vector<pid_t> own_children() {
  static const std::string kList = fmt::format("/proc/self/task/{}/children", ::getpid());
  static const bool kListed = ::access(kList.c_str(), R_OK) == 0;
  std::vector<pid_t> children;
  if (kListed) {
    std::istringstream list(read_proc(kList));
    for (pid_t child = 0; list >> child;) children.push_back(child);
    return children;
  }
  for (const ProcessState& process : all_processes()) {
    if (process.parent == ::getpid()) children.push_back(process.id);
  }
  return children;
}

std::string environment_of(pid_t process) {
  return read_proc(fmt::format("/proc/{}/environ", process));
}

}  // namespace assay
