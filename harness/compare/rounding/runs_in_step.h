// Reads one output of the reference's rounding runs side by side, a number at a time.
#pragma once

#include <memory>
#include <optional>

#include "compare/input.h"
#include "compare/number_reader.h"
#include "compare/rounding/model.h"

namespace assay {

// One output of the reference in each rounding direction, and in an unchanged second run. They must
// differ only in the values of their numbers. A run that was set aside is an empty function.
struct OutputRuns {
  OpenOutput nearest;
  OpenOutput up;
  OpenOutput down;
  OpenOutput zero;
  OpenOutput again;
};

// A cursor over the numbers of all the runs. The parts of a complex number are two numbers of one
// column.
class RunsInStep {
 public:
  // Stands at the first number. `reading` must outlive it.
  RunsInStep(const OutputRuns& runs, const Reading& reading, Policy policy = {});
  RunsInStep(const RunsInStep&) = delete;
  RunsInStep& operator=(const RunsInStep&) = delete;

  bool at_end() const { return at_end_; }
  void advance();

  NumberPlace place() const;

  // Whether the present number's bound is to be measured, because no entry of the policy applies to
  // it.
  bool is_measured();

  // The present number. Nothing if it is a fill value, or not finite, in some run.
  std::optional<NumberInRuns> number();

 private:
  struct Run {
    std::unique_ptr<ByteSource> source;
    std::unique_ptr<BoundsFinder> finder;
    std::unique_ptr<NumberReader> reader;  // null if the run was set aside
    const OutputNumber* number = nullptr;
  };

  Run open(const OpenOutput& output, const Reading& reading) const;
  uint64_t column();

  Policy policy_;
  Calibration calibration_;
  Run nearest_;
  Run up_;
  Run down_;
  Run zero_;
  Run again_;
  bool at_end_ = false;
  bool is_imaginary_ = false;
  std::optional<uint64_t> shaped_row_;  // the line of a log whose shape was last found
  uint64_t shape_ = 0;
};

}  // namespace assay
