// Several runs of the reference alone, in every compared mode. It is what `suggest` and `audit`
// work with.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/expectation.h"

namespace assay {

// A plan with no candidates, whose reference has been probed.
Plan make_reference_plan(const Project& project, RunRequest request);

// Why none of the benchmark's compared modes runs on the reference, if so.
std::optional<std::string> why_not_compared(const Plan& plan, const Benchmark& benchmark);

// Why ReferenceRuns may have no mode, although why_not_compared() saw no reason.
inline constexpr const char* kSkippedItself = "it exited with the status of 'expect.skip'";

class ReferenceRuns {
 public:
  // Of these benchmarks of the lab's plan. It makes the first run of each mode.
  ReferenceRuns(Lab& lab, const std::vector<size_t>& benchmarks);

  const Plan& plan() const { return lab_.plan(); }

  // The compared modes that are not skipped.
  const std::vector<Expectation>& modes() const { return modes_; }
  Bench& bench_of(const Expectation& expected) const;

  // Runs each mode once more, over a second after the last time, so that whatever goes by the
  // clock has moved. This and the constructor throw ReferenceFailed.
  void run_again();

  // Gives each mode whose policies need them its rounding runs.
  void measure_rounding();

  // One more run, which is not added to the mode's. It ends after `timeout` seconds at the latest,
  // and one that does not meet the rule's `expect` has a failure.
  Capture run_with(const Expectation& expected, const Preload& preload, double timeout);

 private:
  Capture run(Bench& bench, const Mode& mode, const HowToRun& how = {});

  Lab& lab_;
  std::map<const Benchmark*, std::unique_ptr<Bench>> benches_;
  std::vector<Expectation> modes_;
  std::chrono::steady_clock::time_point last_run_;
};

}  // namespace assay
