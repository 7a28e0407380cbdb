// What the reference's runs in float64 tell of one result of one call: where the exact values lie,
// and how far rounding alone may take a right solution from them.
#pragma once

#include <optional>
#include <string_view>

#include "kernel/judge/bound.h"
#include "kernel/judge/pieces.h"
#include "kernel/judge/saved_bytes.h"

namespace assay::kernel {

// Errors beside the sizes of their values, as a Bound counts them.
struct ErrorLevel {
  double squares = 0;
  uint64_t count = 0;
  double worst = 0;

  void add(const ErrorLevel& more);
  double rms() const { return count == 0 ? 0 : std::sqrt(squares / static_cast<double>(count)); }
};

struct ErrorFloors {
  ErrorLevel own;       // the reference's error
  ErrorLevel moved;     // what moving the inputs by half a unit does
  ErrorLevel rounding;  // to the result's type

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

// Each `difference` is as a Widening gives it. Of a huge result, only the start may be expected.
class Exact {
 public:
  // The reference's result must outlive this.
  Exact(Values expected, std::string_view difference);

  // Of a run on moved inputs. Returns whether it takes an integer much further than any before.
  bool add_move(std::string_view difference);

  // The share of the values that differ between that run and the first.
  double share_changed_in(std::string_view difference) const;

  // After the moves. A value that they move far more than the others, as at a step of a function,
  // is unsettled: it gets a bound of its own, and does not widen that of the rest.
  ErrorFloors settle(double typical);

  // Of the finite values. An integer is unsettled if any run changed it.
  double share_unsettled() const { return share_unsettled_; }

  // Values that are not finite are left to compare_elements().
  ExactComparison compare(std::string_view actual, const Bound& bound) const;

 private:
  double correction_of(uint64_t value) const {
    return load_bfloat16(correction_.view().data() + 2 * value);
  }
  double swing_of(uint64_t value) const { return load_bfloat16(swing_.view().data() + 2 * value); }
  // Infinite if a run in float64 was not finite there.
  double doubt_of(uint64_t value) const;

  Values expected_;
  SavedBytes correction_;  // the exact value less the reference's
  SavedBytes swing_;       // the most that a move has changed it
  bool has_moved_ = false;
  double settled_within_ = 0;  // doubt / size
  double share_unsettled_ = 0;
};

}  // namespace assay::kernel
