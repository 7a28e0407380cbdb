// This folder gives the bounds of the policy `rounding`: how far rounding alone moves each number
// of one output. Start here; model.h has the formula.
//
// The reference's runs are read side by side, once for the model and once beside the comparison, so
// no output is held in memory.
#pragma once

#include <optional>

#include "compare/numbers/tally.h"
#include "compare/rounding/model.h"
#include "compare/rounding/runs_in_step.h"

namespace assay {

// Only one thread may use it, since it keeps its place in the runs.
class MeasuredBounds {
 public:
  // Reads all the runs to build the model. `reading` must outlive this object.
  MeasuredBounds(OutputRuns runs, const Reading& reading, const Policy& policy);

  bool has_moved() const { return model_.has_moved(); }

  // Judges the numbers at `place` of two outputs that are laid out like the runs. The places must
  // come in increasing order, until restart().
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
