// Turns the reference's rounding runs into bounds for its outputs, or into the reason why they give
// none. A run that fails, or prints other lines in an output, is set aside for that output.
#pragma once

#include <map>
#include <string>

#include "compare/rounding/measured_bounds.h"
#include "model/capture.h"
#include "model/check_spec.h"

namespace assay {

// Adds to the comparison's note that no difference was put down to rounding, and why.
void note_unmeasured(Comparison& comparison, const std::string& why);

class RoundingMeasure {
 public:
  // `expected` is what the bounds will be applied to, by position: `reference`, or a baseline.
  RoundingMeasure(const RoundingRuns* runs, const Outputs& reference, const Outputs& expected,
                  const CheckSpec& spec, const Policy& policy, size_t threads);

  // Empty if something was measured.
  const std::string& why_not() const { return why_not_; }

  // Null if nothing in that output moved.
  MeasuredBounds* bounds_of(const std::string& output);

  // For an output that has no bounds, although others have.
  std::string why_not(const std::string& output) const;

  // Of what the bounds were asked.
  RoundingFigures figures() const;

 private:
  struct Output {
    Reading reading;
    std::optional<MeasuredBounds> bounds;
    std::string set_aside;  // why the first run that was set aside was; empty if none was
  };

  std::string why_not_;
  std::map<std::string, Output> outputs_;
};

}  // namespace assay
