// What comparing two sides found. Its size is bounded, however large the outputs were.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "model/policy.h"

namespace assay {

// From harmless to worst.
enum class Difference { kNone, kNonSemantic, kSpacing, kNumeric, kText, kStructure };
constexpr auto names_of(Difference) {
  return names("none", "non-semantic", "spacing", "numeric", "text", "structure");
}

struct TokenCounts {
  uint64_t expected = 0;
  uint64_t actual = 0;
};

// The first place that the policy rejects or, in an agreement, the first that differs.
struct FirstDifference {
  std::string output;
  std::optional<uint64_t> expected_line;  // of the raw file
  std::optional<uint64_t> actual_line;
  std::optional<uint64_t> column;
  std::optional<uint64_t> index;  // in place of lines, for an array or for bytes
  std::optional<std::string> expected;
  std::optional<std::string> actual;
};

enum class DiffSign { kContext, kRemoved, kAdded };
constexpr auto names_of(DiffSign) { return names(" ", "-", "+"); }

struct DiffLine {
  DiffSign sign = DiffSign::kContext;
  uint64_t line = 0;  // of the raw file (the expected one for context), or an array's index
  std::string text;
  std::vector<Span> marks;  // the differing tokens
};

// Where the relative error lies among the lines (or elements), and how it is distributed.
struct ErrorProfile {
  static constexpr size_t kBuckets = 64;
  static constexpr int kLowestDecade = -17;
  static constexpr size_t kDecades = 18;

  uint64_t length = 0;        // lines or elements that were compared
  uint64_t bucket_width = 1;  // lines or elements for each entry of `worst`
  std::array<double, kBuckets> worst = {};
  // decades[i] counts errors from 10^(kLowestDecade + i) up; the first and last have no outer
  // limit.
  std::array<uint64_t, kDecades> decades = {};

  void add(uint64_t position, double relative_error);
  void merge(const ErrorProfile& other);
  bool empty() const;

 private:
  void widen();
};

// The pairs of numbers that are written differently.
struct NumberFigures {
  uint64_t differing = 0;
  uint64_t failing = 0;
  uint64_t unequal = 0;        // in value
  uint64_t integer_pairs = 0;  // unequal, and both integers
  uint64_t zero_expected = 0;  // unequal, where no `rel` can help
  uint64_t non_finite = 0;     // unequal, where no bound can help
  double max_abs = 0;
  double max_rel = 0;

  void merge(const NumberFigures& other);
};

struct Comparison {
  bool agree = true;
  PolicyKind policy = PolicyKind::kNormalized;
  std::string tolerance;  // its bounds, if the policy is one
  std::string why;        // of the tolerance
  Difference difference = Difference::kNone;
  std::optional<TokenCounts> tokens;
  NumberFigures numbers;
  std::optional<FirstDifference> first;
  std::string note;            // what the figures cannot say, such as a file that one side lacks
  std::vector<DiffLine> diff;  // a window around `first`
  ErrorProfile profile;        // of the output that holds `first`

  // Whether it agrees only because of its tolerance.
  bool tolerated() const { return agree && difference > Difference::kNonSemantic; }
};

}  // namespace assay
