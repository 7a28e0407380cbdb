// What comparing one output found, and how the findings of a mode's outputs become one Comparison.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compare/numbers/numbers.h"
#include "model/comparison.h"

namespace assay {

// How much a difference matters; each level includes the one before it. Which of them a comparison
// shows is known only at its end, so the first place at each level is kept.
enum Level : size_t { kDiffers, kUnequal, kRejected, kLevels };

template <class Value>
using FirstAtLevel = std::array<std::optional<Value>, kLevels>;

struct Evidence {
  FirstDifference first;
  std::vector<DiffLine> diff;
};

struct Findings {
  std::string output;
  Difference difference = Difference::kNone;
  TokenCounts tokens;
  uint64_t expected_numbers = 0;  // counted only if counts_numbers()
  Tally tally;
  FirstAtLevel<Evidence> evidence;
  std::string note;
  std::optional<size_t> unclosed_scope;  // the step whose `until` never matched, on either side
  std::optional<size_t> reopened_scope;  // the step whose scope ends open again on one side only

  // A difference that no policy accepts, and that has no line to show.
  void reject(Difference kind, FirstDifference where, std::string explanation);
};

inline bool counts_numbers(const Policy& policy) {
  return policy.max_differing && policy.max_differing->percent;
}

Comparison conclude(const std::vector<Findings>& outputs, const Policy& policy);

}  // namespace assay
