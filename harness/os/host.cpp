#include "os/host.h"

#include <fmt/chrono.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <random>

#include "base/text.h"
#include "os/cpu_quota.h"
#include "os/file.h"

namespace assay {

const Environment& caller_environment() {
  static const Environment kCaller = [] {
    Environment env;
    for (char** entry = environ; *entry != nullptr; ++entry) {
      const std::string_view text = *entry;
      const size_t equals = text.find('=');
      if (equals != std::string_view::npos)
        env.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return env;
  }();
  return kCaller;
}

const fs::path& starting_folder() {
  static std::error_code gone;
  static const fs::path kFolder = fs::current_path(gone);
  return kFolder;
}

std::optional<fs::path> find_program(const std::string& name, const Environment& env) {
  const auto path = env.find("PATH");
  const std::string folders = path == env.end() ? "/usr/bin:/bin" : path->second;
  for (const std::string_view folder : split(folders, ':')) {
    const fs::path program = fs::path(folder) / name;
    if (::access(program.c_str(), X_OK) == 0 && !fs::is_directory(program)) {
      return fs::absolute(program);
    }
  }
  return std::nullopt;
}

size_t core_count() {
  static const size_t kQuota = cpu_quota().value_or(SIZE_MAX);
  cpu_set_t cores;
  const long allowed = ::sched_getaffinity(0, sizeof cores, &cores) == 0
                           ? CPU_COUNT(&cores)
                           : std::max(1L, ::sysconf(_SC_NPROCESSORS_ONLN));
  return std::min(static_cast<size_t>(allowed), kQuota);
}

std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return one_line(line.substr(line.find(':') + 1));
  }
  utsname system = {};
  ::uname(&system);
  return system.machine;
}

std::string host_name() {
  utsname system = {};
  ::uname(&system);
  return system.nodename;
}

std::string utc_now() {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

std::string utc_now_precisely() {
  timespec now = {};
  ::clock_gettime(CLOCK_REALTIME, &now);
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:06}Z", fmt::gmtime(now.tv_sec), now.tv_nsec / 1000);
}

std::string new_id() {
  return fmt::format("{:%Y%m%d-%H%M%S}-{:06x}", fmt::gmtime(std::time(nullptr)),
                     std::random_device()() & 0xffffff);
}

bool is_id(std::string_view text) {
  return std::ranges::equal(
      text, std::string_view("99999999-999999-ffffff"), [](char c, char form) {
        return form == '-' ? c == '-' : is_digit(c) || (form == 'f' && c >= 'a' && c <= 'f');
      });
}

bool is_older_id(std::string_view id, std::string_view other) {
  return id.substr(0, id.rfind('-')) < other.substr(0, other.rfind('-'));
}

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

fs::path support_folder() {
  const fs::path folder = own_program().parent_path();
  const fs::path in_build = folder / "lib/assay";
  return fs::exists(in_build) ? in_build : folder.parent_path() / "lib/assay";
}

}  // namespace assay
