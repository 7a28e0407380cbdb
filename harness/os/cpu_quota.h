// The limit on CPU time that a container or a batch system sets through control groups.
#pragma once

#include <filesystem>
#include <optional>

namespace assay {

// In cores, rounded up: the lowest quota of this process's group and those above it, under cgroup
// v1 or v2. Nothing if there is none. /proc and the mounts are looked for below `root`.
std::optional<size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace assay
