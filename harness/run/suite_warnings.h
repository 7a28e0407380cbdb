// Finds the steps and pins that several benchmarks share, and that touch nothing in any.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "run/benchmark_judge.h"

namespace assay {

class SuiteWarnings {
 public:
  void add(const Benchmark& benchmark, const BenchmarkJudge& judge);

  // Adds them to the results, which are in the order of the plan, and returns each once.
  std::vector<Warning> apply(const Plan& plan, std::vector<Result>& results) const;

 private:
  struct Shared {
    Warning warning;
    std::string rule;      // empty for one of `defaults`
    bool is_used = false;  // by any benchmark
  };

  void note(const Warning& warning, const Location& where, const Benchmark& benchmark,
            bool is_used);
  void add_pins(const Benchmark& benchmark, const ModeJudge& mode);

  std::map<std::string, Shared> shared_;  // by the warning that each would get
};

}  // namespace assay
