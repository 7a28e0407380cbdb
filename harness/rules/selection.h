// Which benchmarks and modes the names on a command line pick.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/rule.h"

namespace assay {

// Which other modes of a benchmark are selected along with one that is named.
struct FurtherModes {
  // A performance mode brings the compared modes, since a time counts only for a right answer.
  bool checks = true;
  // A mode brings those that run before it in its build, as supporting modes, since it may read
  // their files.
  bool earlier = true;
};

// With no names, all are picked. The exact name of a benchmark picks only that one, and a group
// such as "unit" picks all that are in it. A name may also be a glob, or BENCHMARK/MODE. Throws an
// Error for a name that picks nothing.
std::vector<Benchmark> select_benchmarks(std::vector<Benchmark> all,
                                         const std::vector<std::string>& wanted,
                                         FurtherModes further = {.earlier = false});

// For a command that works on one benchmark. Throws an Error if a glob or a group picked more.
Benchmark only_benchmark(std::vector<Benchmark> picked);

struct ModeName {
  std::string benchmark;
  std::string mode;

  auto operator<=>(const ModeName&) const = default;
};

// Which of `known` the names pick, as benchmarks or as BENCHMARK/MODE.
std::set<ModeName> select_modes(const std::set<ModeName>& known,
                                const std::vector<std::string>& wanted);

}  // namespace assay
