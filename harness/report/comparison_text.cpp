#include "report/comparison_text.h"

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

std::string format_relative(double error) {
  return error >= 0.001 && error < 100 ? fmt::format("{:.1f}%", error * 100)
                                       : fmt::format("{:.2g}", error);
}

std::string describe_numbers(const Comparison& comparison) {
  const NumberFigures& numbers = comparison.numbers;
  std::string text = fmt::format("{} {}", count_of(numbers.differing, "number"),
                                 numbers.differing == 1 ? "differs" : "differ");
  if (comparison.tokens) {
    const bool array = comparison.first && comparison.first->index;
    text += " in " + count_of(comparison.tokens->expected, array ? "element" : "token");
  }
  if (comparison.policy == PolicyKind::kTolerance && numbers.failing > 0) {
    text += fmt::format(", {} beyond the tolerance", numbers.failing);
  }
  if (numbers.max_abs > 0) text += fmt::format("; max abs {:.5g}", numbers.max_abs);
  if (numbers.max_rel > 0) text += ", max rel " + format_relative(numbers.max_rel);
  if (numbers.non_finite > 0)
    text += fmt::format("; {} with a NaN or an infinity", numbers.non_finite);
  if (numbers.unequal == 0 && numbers.max_abs == 0) text += "; the values are equal";
  return text;
}

}  // namespace

std::string describe_figures(const Comparison& comparison) {
  const auto& tokens = comparison.tokens;
  switch (comparison.difference) {
    case Difference::kNone:
      return "the same bytes";
    case Difference::kNonSemantic:
      return comparison.policy == PolicyKind::kExact
                 ? "the bytes differ, though they are the same after normalizing"
                 : "the same after normalizing";
    case Difference::kSpacing:
      return "only the spacing differs";
    case Difference::kNumeric:
      return describe_numbers(comparison);
    case Difference::kText:
      if (comparison.numbers.differing > 0) {
        return "the text differs, and " + describe_numbers(comparison);
      }
      return comparison.first && comparison.first->index ? "the bytes differ" : "the text differs";
    case Difference::kStructure:
      break;
  }
  // Its numbers were paired by position, which means nothing once a line is missing.
  if (!tokens || tokens->expected == tokens->actual) return "the structure differs";
  return fmt::format("the structure differs: {} where there were {}",
                     count_of(tokens->actual, "token"), tokens->expected);
}

std::string describe_place(const FirstDifference& first) {
  std::string output = one_line(first.output);
  if (first.index) return fmt::format("{}[{}]", output, *first.index);
  const auto line = first.expected_line ? first.expected_line : first.actual_line;
  return line ? fmt::format("{}:{}", output, *line) : output;
}

}  // namespace assay
