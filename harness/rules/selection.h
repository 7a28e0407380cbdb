// Which benchmarks and modes the names on a command line pick.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/rule.h"

namespace assay {

// The modes that come with those that are named.
struct FurtherModes {
  bool checks = true;  // a performance mode's compared ones: a time counts only for a right answer
  bool earlier =
      true;  // those that run before it in its build, as supporting: it may read their files
};

// No names pick all. A name that is known means only itself, and a group's name all that is in it.
// A name may also be BENCHMARK/MODE. Throws an Error for one that picks nothing.
std::vector<Benchmark> select_benchmarks(std::vector<Benchmark> all,
                                         const std::vector<std::string>& wanted,
                                         FurtherModes further = {.earlier = false});

// For a command that takes one. Throws an Error if a glob or a group picked more.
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
