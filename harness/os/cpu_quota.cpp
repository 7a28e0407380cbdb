#include "os/cpu_quota.h"

#include <algorithm>
#include <fstream>
#include <string>

#include "base/text.h"
#include "os/file.h"

namespace assay {
namespace {

bool names_cpu(std::string_view controllers) {
  return std::ranges::count(split(controllers, ','), "cpu") > 0;
}

// The lines are "ID:CONTROLLERS:PATH", and that of v2 has no controllers.
std::optional<fs::path> own_cgroup(const fs::path& root, bool is_v2) {
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string_view> parts = split(line, ':');
    if (parts.size() >= 3 && (is_v2 ? parts[1].empty() : names_cpu(parts[1])))
      return line.substr(parts[0].size() + parts[1].size() + 2);
  }
  return std::nullopt;
}

// No limit is written "max" in v2, and -1 in v1.
std::optional<size_t> quota_in(const fs::path& folder, bool is_v2) {
  int64_t quota = 0;
  int64_t period = 0;
  if (is_v2) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return (quota - 1) / period + 1;
}

}  // namespace

std::optional<size_t> cpu_quota(const fs::path& root) {
  std::optional<size_t> lowest;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const bool is_v2 = contains(line, " - cgroup2 ");
    if (!is_v2 && !contains(line, " - cgroup ")) continue;
    // The fourth field is the group that is mounted, the fifth where, and the last its controllers.
    const std::vector<std::string_view> fields = split(line, ' ');
    if (fields.size() < 5 || (!is_v2 && !names_cpu(fields.back()))) continue;
    const auto group = own_cgroup(root, is_v2);
    if (!group) continue;
    const fs::path top = root / fs::path(fields[4]).relative_path();
    fs::path below = group->lexically_relative(fields[3]);
    if (!below.empty() && *below.begin() == "..") below.clear();
    for (;; below = below.parent_path()) {
      if (const auto quota = quota_in(top / below, is_v2))
        lowest = std::min(*quota, lowest.value_or(*quota));
      if (below.empty()) break;
    }
  }
  return lowest;
}

}  // namespace assay
