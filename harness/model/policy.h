// How much of a difference is still agreement.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/names.h"
#include "model/step.h"

namespace assay {

enum class PolicyKind { kExact, kNormalized, kTolerance, kRounding };
constexpr auto names_of(PolicyKind) {
  return names("exact", "normalized", "tolerance", "rounding");
}

// Whether numbers may be unequal under it.
constexpr bool is_tolerant(PolicyKind kind) { return kind >= PolicyKind::kTolerance; }

// |actual - expected| <= abs + rel * |expected|
struct Bounds {
  double abs = 0;
  double rel = 0;
};

struct LineBounds {
  std::string match;
  Bounds bounds;
  Location where;
};

// One entry of `fields`. It applies to the numbers that meet all of `name`, `match`, `in` and its
// scope.
struct FieldBounds {
  std::string name;
  std::string match;
  std::string in;
  Bounds bounds;
  double scaled = 0;  // times the largest finite magnitude in the expected field, added to `abs`
  bool last_digit = false;
  bool integers = false;
  bool any_sign = false;
  Location where;
  Scope scope;  // each time that it opens, a new field begins
};

struct DifferingLimit {
  double amount = 0;
  bool percent = false;  // of the numbers of each expected output; else a count
};

struct Policy {
  PolicyKind kind = PolicyKind::kNormalized;
  Bounds bounds;
  bool last_digit = false;
  bool integers = false;
  std::optional<DifferingLimit> max_differing;
  std::vector<LineBounds> lines;
  std::string why;
  Location where;
  std::vector<std::string> candidates;  // those that it applies to; empty means all
  std::vector<FieldBounds> fields;
  double factor = 10;  // the margin of `rounding`
  // Only repeat_policy() sets it. An output that is not within `bounds` still agrees if no number
  // is off by more than this share of the output's largest non-integer.
  double of_largest = 0;
};

// "'Press*' in thermo.csv".
std::string describe_subject(const FieldBounds& entry);

// "abs 1e-06, rel 0.0001, last digit"; empty unless the policy is tolerant.
std::string describe_tolerance(const Policy& policy);

// The policy under which two runs of one program must agree. A measured bound is no excuse there:
// only as much as threads that reorder a sum of doubles explain.
Policy repeat_policy(const Policy& policy);

}  // namespace assay
