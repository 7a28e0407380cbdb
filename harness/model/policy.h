// A policy says how far two outputs may differ and still agree. "Expected" is the reference or the
// baseline, and "actual" is what is held against it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/names.h"
#include "model/step.h"

namespace assay {

// - kExact: the bytes must be the same, and steps do nothing.
// - kNormalized: the outputs must be the same after the steps.
// - kTolerance: numbers may also differ, within bounds that the rule gives.
// - kRounding: likewise, within bounds that are measured by running the reference under other
//   rounding directions.
enum class PolicyKind { kExact, kNormalized, kTolerance, kRounding };
constexpr auto names_of(PolicyKind) {
  return names("exact", "normalized", "tolerance", "rounding");
}

// Whether numbers may be unequal under this kind of policy.
constexpr bool is_tolerant(PolicyKind kind) { return kind >= PolicyKind::kTolerance; }

// Two numbers agree if |actual - expected| <= abs + rel * |expected|.
struct Bounds {
  double abs = 0;
  double rel = 0;
};

// One entry of `lines`: the bounds for all numbers on the lines that `match` matches.
struct LineBounds {
  std::string match;
  Bounds bounds;
  Location where;
};

// One entry of `fields`. It applies to the numbers that meet all of `name`, `match`, `in` and its
// scope, where those are given. `last_digit` and `integers` are as in a Policy.
struct FieldBounds {
  std::string name;   // a field's name or a glob
  std::string match;  // a pattern, whose groups capture the numbers
  std::string in;     // an output
  Bounds bounds;
  double scaled = 0;  // times the largest finite magnitude in the expected field, added to `abs`
  bool last_digit = false;
  bool integers = false;
  bool any_sign = false;  // the whole field may be negated, as an eigenvector may
  Location where;
  Scope scope;  // each time that it opens, a new field begins
};

// `max_differing`: how many pairs of numbers may be unequal, however close they are.
struct DifferingLimit {
  double amount = 0;
  bool percent = false;  // `amount` is a percentage of an output's numbers, and not a count
};

struct Policy {
  PolicyKind kind = PolicyKind::kNormalized;
  Bounds bounds;            // for the numbers to which no entry of `fields` or `lines` applies
  bool last_digit = false;  // numbers may also differ by one unit in the last printed place
  bool integers = false;    // the bounds also apply where both numbers are integers
  std::optional<DifferingLimit> max_differing;
  std::vector<LineBounds> lines;
  std::string why;
  Location where;
  std::vector<std::string> candidates;  // the candidates that it applies to; empty means all
  std::vector<FieldBounds> fields;
  double factor = 10;  // for kRounding, the margin over the measured noise
  // Only repeat_policy() sets it. An output that is not within `bounds` still agrees if no number
  // is off by more than this share of the output's largest non-integer.
  double of_largest = 0;
};

// What the entry applies to, such as "'Press*' in thermo.csv".
std::string describe_subject(const FieldBounds& entry);

// Such as "abs 1e-06, rel 0.0001, last digit". Empty unless the policy is tolerant.
std::string describe_tolerance(const Policy& policy);

// The policy under which two runs of one program must agree. It is `policy` itself, unless that is
// kRounding. Measured bounds would excuse a program that is not repeatable, so they are replaced by
// a tolerance just wide enough for threads that reorder a sum of doubles.
Policy repeat_policy(const Policy& policy);

}  // namespace assay
