// What comparing two sets of outputs found. Its size is bounded, however large the outputs were.
// "Expected" is the reference or the baseline, and "actual" is what is held against it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "model/policy.h"

namespace assay {

// The kinds of difference, from harmless to worst:
// - kNone: the bytes are the same.
// - kNonSemantic: the outputs are the same after the steps.
// - kSpacing: the same tokens have other blanks between them.
// - kNumeric: numbers are written differently.
// - kText: a word differs, or a line has more or fewer tokens.
// - kStructure: the number of lines, the set of files, or a field's shape differs.
enum class Difference { kNone, kNonSemantic, kSpacing, kNumeric, kText, kStructure };
constexpr auto names_of(Difference) {
  return names("none", "non-semantic", "spacing", "numeric", "text", "structure");
}

// How many words or elements each side has after the steps.
struct TokenCounts {
  uint64_t expected = 0;
  uint64_t actual = 0;
};

// A place where the sides differ. It serves for the worst place as well as for the first.
struct DifferencePlace {
  std::string output;
  std::optional<uint64_t> expected_line;  // the line's number in the raw file
  std::optional<uint64_t> actual_line;
  std::optional<uint64_t> column;
  std::optional<uint64_t> index;        // the row of a table, or the element in row-major order
  std::optional<std::string> expected;  // the line, the cell or the element
  std::optional<std::string> actual;
  std::string field;
  std::vector<uint64_t> shape;  // of the field, if its file states one
  // The expected and the actual value that differ, if `expected` and `actual` are whole lines.
  std::optional<std::pair<std::string, std::string>> values;

  // Whether the place is in an array, and not on a line of text.
  bool is_element() const { return index && !expected_line && !actual_line; }
};

// The coordinates of the element at `index` in row-major order. In the shape {2, 3}, 4 is {1, 1}.
std::vector<uint64_t> coordinates_of(uint64_t index, const std::vector<uint64_t>& shape);

enum class DiffSign { kContext, kRemoved, kAdded };
constexpr auto names_of(DiffSign) { return names(" ", "-", "+"); }

// One line of the excerpt that reports show around a difference.
struct DiffLine {
  DiffSign sign = DiffSign::kContext;
  uint64_t line = 0;  // of the raw file (the expected one for context), or an array's index
  std::string text;
  std::vector<Span> marks;  // the tokens that differ, as places in `text`
};

// The data for two charts of relative errors: `worst` shows where in the output they lie, and
// `decades` how large they are.
struct ErrorProfile {
  static constexpr size_t kBuckets = 64;
  static constexpr int kLowestDecade = -17;
  static constexpr size_t kDecades = 18;

  uint64_t length = 0;        // lines or elements that were compared
  uint64_t bucket_width = 1;  // lines or elements for each entry of `worst`; a power of two
  std::array<double, kBuckets> worst = {};  // the largest error in each bucket
  // decades[i] counts errors from 10^(kLowestDecade + i) up; the first and last have no outer
  // limit.
  std::array<uint64_t, kDecades> decades = {};

  // Where each entry of `decades` ends.
  static constexpr std::array<double, kDecades> kNextDecade = {
      1e-16, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-8,
      1e-7,  1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,  1,    HUGE_VAL};

  // This runs for every differing number, so it avoids log10: the binary exponent gives the decade
  // to within one, and a table settles it.
  static size_t decade_of(double error) {
    const int exponent = static_cast<int>(std::bit_cast<uint64_t>(error) >> 52) - 1023;
    const int at_least = (exponent * 1233 >> 12) - kLowestDecade;
    const auto index = static_cast<size_t>(std::clamp<int>(at_least, 0, kDecades - 1));
    return std::min(index + (error >= kNextDecade[index]), kDecades - 1);
  }

  // Records an error in `worst` only. add() also counts it in `decades`.
  void raise(uint64_t position, double relative_error) {
    while (position >= bucket_width * kBuckets) widen();
    double& bucket = worst[position >> std::countr_zero(bucket_width)];
    bucket = std::max(bucket, relative_error);
  }
  void add(uint64_t position, double relative_error) {
    raise(position, relative_error);
    ++decades[decade_of(relative_error)];
  }
  void merge(const ErrorProfile& other);
  bool empty() const;

 private:
  // Doubles the width of the buckets, and merges them in pairs.
  void widen();
};

// Counts and extremes of the pairs of numbers that are written differently.
struct NumberFigures {
  uint64_t differing = 0;      // all such pairs, even 1.0 and 1.00
  uint64_t failing = 0;        // those that the policy rejects
  uint64_t unequal = 0;        // those that differ in value
  uint64_t integer_pairs = 0;  // unequal, and both integers
  uint64_t zero_expected = 0;  // unequal, where no `rel` can help
  uint64_t non_finite = 0;     // unequal, where no bound can help
  double max_abs = 0;          // the largest absolute error
  double max_failing_abs = 0;  // the same among the pairs that fail
  double max_rel = 0;          // the largest relative error
  double largest = 0;          // the largest expected magnitude among the unequal
  double at_max_rel = 0;       // the expected magnitude that gave max_rel

  void raise_rel(double relative_error, double magnitude) {
    if (relative_error < max_rel) [[likely]]
      return;
    at_max_rel = relative_error > max_rel ? magnitude : std::max(at_max_rel, magnitude);
    max_rel = relative_error;
  }
  void merge(const NumberFigures& other);
};

// What differs in one field. One without a name stands for an output's other numbers.
struct FieldFigures {
  std::string output;
  std::string name;
  NumberFigures numbers;
  uint64_t texts = 0;  // cells or elements that differ, and are not two numbers
  std::string note;    // what the figures cannot say, such as "is missing"
  std::optional<DifferencePlace> worst;
  ErrorProfile profile;  // along its rows or elements; kept only for the first few fields
};

// What the policy `rounding` found.
struct RoundingFigures {
  bool measured = false;   // whether the bounds could be measured
  double worst_ratio = 0;  // the largest difference over its bound; DBL_MAX if that bound is zero
  uint64_t uncertain = 0;  // numbers that differ, and that rounding alone destroys
};

// Words that the actual output has in place of others, such as a new version number in a banner.
struct Replacement {
  std::string before;
  std::string after;
  bool is_number = false;  // a number was replaced; both texts then start with the word before it

  auto operator<=>(const Replacement&) const = default;
};

// One output in which the policy rejects a difference.
struct RejectedOutput {
  std::string output;
  Difference difference = Difference::kNone;
  NumberFigures numbers;
  bool are_too_many = false;  // its unequal numbers, for `max_differing`
};

struct Comparison {
  bool agree = true;  // whether the policy accepts every difference
  PolicyKind policy = PolicyKind::kNormalized;
  std::string tolerance;                      // describe_tolerance() of the policy
  std::string why;                            // the rule's reason for the tolerance
  Difference difference = Difference::kNone;  // the worst kind that was found
  std::optional<TokenCounts> tokens;
  NumberFigures numbers;
  // The first place that the policy rejects or, in an agreement, the first that differs.
  std::optional<DifferencePlace> first;
  std::string note;            // what the figures cannot say, such as a file that one side lacks
  std::vector<DiffLine> diff;  // a window around `first`
  ErrorProfile profile;        // of the output that holds `first`
  std::optional<DifferencePlace> worst;     // the pair of numbers that is furthest beyond its bound
  std::vector<FieldFigures> fields;         // the worst first; empty if no named field differs
  uint64_t fields_left_out = 0;             // how many more fields differ than `fields` holds
  std::optional<RoundingFigures> rounding;  // under that policy, if numbers differ
  std::optional<Replacement> replacement;   // against a baseline, if it explains every difference
  std::vector<RejectedOutput> rejected;     // gives the signature; only the signature is stored

  std::string golden;  // the golden file in which `first` lies, if the expected side is one

  // Whether it agrees only because of its tolerance.
  bool tolerated() const { return agree && difference > Difference::kNonSemantic; }
};

}  // namespace assay
