// What comparing one output found, and how the findings of a mode's outputs become one Comparison.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compare/field_list.h"
#include "compare/numbers/tally.h"
#include "model/comparison.h"

namespace assay {

// Which level a comparison shows is known only at its end, so the first place at each is kept.
template <class Value>
using FirstAtLevel = std::array<std::optional<Value>, kLevels>;

struct Evidence {
  FirstDifference first;
  std::vector<DiffLine> diff;
};

// How many of some numbers are unequal.
struct UnequalShare {
  std::string field;
  uint64_t unequal = 0;
  uint64_t numbers = 0;
};

struct Findings {
  std::string output;
  Difference difference = Difference::kNone;
  TokenCounts tokens;
  uint64_t expected_numbers = 0;  // counted only if counts_numbers()
  Tally tally;
  FirstAtLevel<Evidence> evidence;
  std::optional<FirstDifference> worst;  // as bad as tally.worst says
  FieldList fields;
  std::optional<UnequalShare> densest;  // of the datasets, the one with the largest share
  uint64_t binary_lines = 0;            // that differ, and hold a NUL
  uint64_t failed_in_doubt = 0;  // numbers that would pass in one of the columns they may be in
  std::string note;
  std::optional<size_t> unclosed_scope;  // the step whose `until` never matched, on either side
  std::optional<size_t> reopened_scope;  // the step whose scope ends open again on one side only

  // Adds the figures of one field, or of the numbers outside all fields.
  void add_field(FieldFigures figures, const Tally& field_tally);

  // A difference that no policy accepts, and that has no line to show.
  void reject(Difference kind, FirstDifference where, std::string explanation);
};

inline bool counts_numbers(const Policy& policy) {
  return policy.max_differing && policy.max_differing->percent;
}

Comparison conclude(const std::vector<Findings>& outputs, const Policy& policy);

}  // namespace assay
