// The bound that rounding alone gives each number of one output. The reference's four runs are read
// in step, once for the model and once beside the comparison, so memory stays constant.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include "compare/number_reader.h"
#include "compare/numbers/tally.h"
#include "compare/rounding/model.h"

namespace assay {

// For one thread.
class MeasuredBounds {
 public:
  // The output as it is, and rounded up, down and towards zero. They must differ only in numbers.
  using Runs = std::array<std::function<std::unique_ptr<ByteSource>()>, 4>;

  // Reads them all. `reading` must outlive it.
  MeasuredBounds(Runs runs, const Reading& reading, const Policy& policy);
  ~MeasuredBounds();

  bool has_moved() const { return observed_.has_moved(); }

  // For the numbers at `place` of two outputs that are laid out like the runs. Each place must come
  // after the last, or after restart().
  Ruling rule_on(const NumberPlace& place, const Token& expected, const Token& actual);
  void restart();

  const RoundingFigures& figures() const { return figures_; }

 private:
  class RunsInStep;

  Runs runs_;
  const Reading& reading_;
  RoundingModel observed_;
  RoundingModel model_;
  std::unique_ptr<RunsInStep> numbers_;
  RoundingFigures figures_;
};

}  // namespace assay
