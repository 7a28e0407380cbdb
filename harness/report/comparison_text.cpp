#include "report/comparison_text.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"
#include "report/wording.h"

namespace assay {
namespace {

std::string describe_rounding(const RoundingFigures& rounding, const NumberFigures& numbers) {
  if (!rounding.measured) return "";
  std::string text;
  if (rounding.worst_ratio > 1e300) {
    text = ", one of them where rounding alone allows no difference";
  } else if (rounding.worst_ratio > 0) {
    text =
        fmt::format(", the worst by {:.2g} times what rounding alone allows", rounding.worst_ratio);
  }
  if (numbers.failing > rounding.uncertain)
    text += fmt::format("; {} beyond that", numbers.failing - rounding.uncertain);
  if (rounding.uncertain > 0)
    text += fmt::format("; rounding alone destroys {} of them", rounding.uncertain);
  return text;
}

std::string describe_numbers(const Comparison& comparison) {
  const NumberFigures& numbers = comparison.numbers;
  std::string text = fmt::format("{} {}", count_of(numbers.differing, "number"),
                                 numbers.differing == 1 ? "differs" : "differ");
  if (comparison.tokens) {
    const bool array = comparison.first && comparison.first->is_element();
    text += " in " + count_of(comparison.tokens->expected, array ? "element" : "token");
  }
  if (comparison.policy == PolicyKind::kTolerance && numbers.failing > 0) {
    text += fmt::format(", {} beyond the tolerance", numbers.failing);
  }
  if (comparison.rounding) text += describe_rounding(*comparison.rounding, numbers);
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
      return comparison.first && comparison.first->is_element() && comparison.first->field.empty()
                 ? "the bytes differ"
                 : "the text differs";
    case Difference::kStructure:
      break;
  }
  std::string text = "the structure differs";
  if (tokens && tokens->expected != tokens->actual)
    text += fmt::format(": {} where there were {}", count_of(tokens->actual, "token"),
                        tokens->expected);
  // A result that 0.1.0 stored has no `worst`, and its figures are of lines paired by position.
  return comparison.worst ? text + "; in what belongs together, " + describe_numbers(comparison)
                          : text;
}

std::string format_relative(double error) {
  return reads_as_percent(error) ? fmt::format("{:.1f}%", error * 100)
                                 : fmt::format("{:.2g}", error);
}

std::string describe_coordinates(const DifferencePlace& place, uint64_t index) {
  if (!place.shape.empty())
    return fmt::format("[{}]", fmt::join(coordinates_of(index, place.shape), ", "));
  return place.field.empty() ? fmt::format("[{}]", index) : "";
}

std::string describe_place(const DifferencePlace& first) {
  std::string text = one_line(first.output);
  if (const auto line = first.expected_line ? first.expected_line : first.actual_line)
    text += fmt::format(":{}", *line);
  if (!first.field.empty()) text += " " + display_name(first.field, 80);
  return first.is_element() ? text + describe_coordinates(first, *first.index) : text;
}

std::string describe_change(const DifferencePlace& place) {
  const auto [expected, actual] =
      place.values.value_or(std::pair(place.expected.value_or(""), place.actual.value_or("")));
  const auto show = [](const std::string& text) {
    return text.empty() ? "nothing" : one_line(text, 50);
  };
  return show(expected) + " -> " + show(actual);
}

std::string describe_worst(const Comparison& comparison) {
  const auto& worst = comparison.worst;
  if (!worst || !comparison.fields.empty()) return "";
  const auto place_of = [](const DifferencePlace& at) {
    return std::tie(at.output, at.expected_line, at.column, at.index);
  };
  if (comparison.first && place_of(*comparison.first) == place_of(*worst)) return "";
  return fmt::format("worst: {}: {}", describe_place(*worst), describe_change(*worst));
}

}  // namespace assay
