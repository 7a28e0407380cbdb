// The bound that rounding alone gives each number of one output. The reference's runs are read in
// step, once for the model and once beside the comparison, so no output is held in memory.
#pragma once

#include <optional>

#include "compare/numbers/tally.h"
#include "compare/rounding/model.h"
#include "compare/rounding/runs_in_step.h"

namespace assay {

// For one thread.
class MeasuredBounds {
 public:
  // Reads them all. `reading` must outlive it.
  MeasuredBounds(OutputRuns runs, const Reading& reading, const Policy& policy);

  bool has_moved() const { return model_.has_moved(); }

  // For the numbers at `place` of two outputs that are laid out like the runs. Each place must come
  // after the last, or after restart().
  Ruling rule_on(const NumberPlace& place, const Token& expected, const Token& actual);
  void restart();

  const RoundingFigures& figures() const { return figures_; }

 private:
  OutputRuns runs_;
  const Reading& reading_;
  RoundingModel model_;
  std::optional<RunsInStep> numbers_;
  RoundingFigures figures_;
};

}  // namespace assay
