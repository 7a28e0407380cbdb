// What the reference's runs in float64 tell of one result of one call: where the exact values lie,
// and how far rounding alone may take a right solution from them. docs/methods/tolerances.md
// explains the method. The words used here are:
//
//   move          a run in float64 whose inputs are changed by up to half a unit in the last place
//   correction    the exact value less the reference's
//   swing         the most that any move has changed the exact value
//   uncertainty   the larger of the correction and the swing
//   unsettled     a value whose uncertainty is far above that of the others
#pragma once

#include <string_view>

#include "kernel/judge/bound.h"
#include "kernel/judge/pieces.h"
#include "kernel/judge/saved_bytes.h"

namespace assay::kernel {

// A sum of relative errors. Each is divided by the size of its value, as Bound::size_of() gives it.
struct ErrorLevel {
  double squares = 0;
  uint64_t count = 0;
  double worst = 0;

  void add(const ErrorLevel& more);
  double rms() const { return count == 0 ? 0 : std::sqrt(squares / static_cast<double>(count)); }
};

// Three errors that a right solution may have too. The largest is "the reference's error".
struct ErrorFloors {
  ErrorLevel own;       // that of the reference's result against the exact values
  ErrorLevel moved;     // what moving the inputs by half a unit does
  ErrorLevel rounding;  // that of rounding the exact values to the result's type

  void add(const ErrorFloors& more);
  double rms() const { return std::max({own.rms(), moved.rms(), rounding.rms()}); }
  double worst() const { return std::max({own.worst, moved.worst, rounding.worst}); }
};

// A solution's error against the exact values.
struct ExactComparison {
  ErrorLevel error;
  uint64_t failing = 0;
  uint64_t worst_element = 0;

  bool agrees(const Bound& bound) const {
    return failing == 0 && bound.allows_squares(error.squares, error.count);
  }
};

// Construct it from the plain run in float64, call add_move() for each move, then settle(), and
// then compare(). Each `difference` is as a Widening gives it. For a huge result, `expected` may be
// only its start.
class ExactValues {
 public:
  // The reference's result must outlive this.
  ExactValues(TensorValues expected, std::string_view difference);

  // Takes the difference of a move. Returns whether it takes an integer much further than any move
  // before, so that more moves are worth making.
  bool add_move(std::string_view difference);

  // The share of the values that differ between the run that gave `difference` and the plain one.
  double share_changed_in(std::string_view difference) const;

  // Returns the floors of the settled values. A value that moves far more than the others, as at a
  // step of a function, is unsettled: it gets a bound of its own, and does not widen that of the
  // rest.
  ErrorFloors settle(double typical);

  // The share of the finite values that are unsettled. An integer is unsettled if any run changed
  // it.
  double share_unsettled() const { return share_unsettled_; }

  // Values that are not finite are left to compare_elements().
  ExactComparison compare(std::string_view actual, const Bound& bound) const;

 private:
  double correction_of(uint64_t value) const {
    return load_bfloat16(correction_.view().data() + 2 * value);
  }
  double swing_of(uint64_t value) const { return load_bfloat16(swing_.view().data() + 2 * value); }
  // Infinite if a run in float64 was not finite there.
  double uncertainty_of(uint64_t value) const;

  TensorValues expected_;
  SavedBytes correction_;  // the exact value less the reference's
  SavedBytes swing_;       // the most that a move has changed it
  bool has_moved_ = false;
  double settled_within_ = 0;  // the most uncertainty / size of a settled value
  double share_unsettled_ = 0;
};

}  // namespace assay::kernel
