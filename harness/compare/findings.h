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

// The first difference at each Level. All are kept, because only the end of a comparison tells
// which level its report shows.
template <class Value>
using FirstAtLevel = std::array<std::optional<Value>, kLevels>;

// What a report shows of a difference: its place, and the lines around it.
struct Evidence {
  DifferencePlace first;
  std::vector<DiffLine> diff;
};

// How many of a field's numbers are unequal, for a percentage in `max_differing`.
struct UnequalShare {
  std::string field;
  uint64_t unequal = 0;
  uint64_t numbers = 0;
};

// What comparing one output found.
struct Findings {
  std::string output;
  Difference difference = Difference::kNone;
  TokenCounts tokens;
  uint64_t expected_numbers = 0;  // counted only if counts_numbers()
  Tally tally;
  FirstAtLevel<Evidence> evidence;
  std::optional<DifferencePlace> worst;  // the pair whose severity is tally.worst
  FieldList fields;
  std::optional<UnequalShare> densest;  // of the datasets, the one with the largest share
  uint64_t binary_lines = 0;            // lines that differ and hold a NUL
  uint64_t failed_in_doubt = 0;  // numbers that would pass in one of the columns they may be in
  std::string note;
  std::optional<size_t> unclosed_scope;  // the step whose `until` never matched, on either side
  std::optional<size_t> reopened_scope;  // the step whose scope ends open again on one side only

  // Adds the figures of one field, or of the numbers outside all fields.
  void add_field(FieldFigures figures, const Tally& field_tally);

  // Records a difference that the policy cannot accept and that has no diff to show, such as a
  // missing field.
  void reject(Difference kind, DifferencePlace where, std::string explanation);
};

// Whether the expected numbers must be counted, which only a percentage in `max_differing` needs.
inline bool counts_numbers(const Policy& policy) {
  return policy.max_differing && policy.max_differing->percent;
}

// Combines the findings of a mode's outputs, and decides whether the sides agree.
Comparison conclude(const std::vector<Findings>& outputs, const Policy& policy);

}  // namespace assay
