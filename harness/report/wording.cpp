#include "report/wording.h"

#include <algorithm>

#include "model/rule.h"
#include "report/remarks.h"

namespace assay {
namespace {

std::string format_relative(double error) {
  return error >= 0.001 && error < 100 ? fmt::format("{:.1f}%", error * 100)
                                       : fmt::format("{:.2g}", error);
}

std::string format_ratio(double ratio, int decimals) {
  return ratio >= 0.1 && ratio < 1000 ? fmt::format("{:.{}f}", ratio, decimals)
                                      : fmt::format("{:.4g}", ratio);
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

std::string title_of(const Result& result, bool with_candidate) {
  std::string title = one_line(label_of(result.benchmark, result.mode));
  if (with_candidate && result.candidate) title += " [" + one_line(*result.candidate) + "]";
  return title;
}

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

std::string format_speedup(double speedup) { return format_ratio(speedup, 2) + "x"; }

std::string describe_speedup(const Estimate& estimate) {
  const int decimals = estimate.high - estimate.low < 0.015 ? 3 : 2;
  return fmt::format("{}x {} [{}, {}]", format_ratio(estimate.speedup, decimals),
                     name_of(estimate.change), format_ratio(estimate.low, decimals),
                     format_ratio(estimate.high, decimals));
}

std::string describe_speed_change(const Estimate& before, const Estimate& now) {
  return format_speedup(before.speedup) + " -> " + describe_speedup(now);
}

std::string format_quantity(double value, Quantity quantity) {
  if (quantity == Quantity::kSeconds) return format_seconds(value);
  return fmt::format("{:.6g}{}", value, quantity == Quantity::kTicks ? " ticks" : "");
}

std::string describe_metric(const MetricTiming& timing) {
  return fmt::format("{}{} {} -> {} over {}", name_of(timing.metric),
                     timing.quantity == Quantity::kRate ? " rate" : "",
                     format_quantity(timing.estimate.reference, timing.quantity),
                     format_quantity(timing.estimate.candidate, timing.quantity),
                     count_of(timing.reference_samples.size(), "pair"));
}

std::string describe_outcome(const Result& result) {
  if (result.timing && result.verdict == Verdict::kPass && result.status == kStatusOk) {
    return describe_speedup(result.timing->headline().estimate);
  }
  return one_line(result.reason, 500);
}

std::string describe_moved(Moved moved) {
  if (moved == Moved::kBoth) return "both; neither agrees with the baseline";
  return fmt::format("{}; the {} still agrees with the baseline", name_of(moved),
                     moved == Moved::kCandidate ? "reference" : "candidate");
}

std::string describe_changed(const std::vector<Changed>& changes) {
  std::vector<std::string> parts;
  parts.reserve(changes.size());
  for (const auto& [what, before, after] : changes) {
    // The source is known by a checksum, which tells a reader nothing.
    parts.push_back(what == "source" ? what
                                     : fmt::format("{} ({} -> {})", one_line(what, 20),
                                                   one_line(before, 90), one_line(after, 90)));
  }
  return list_some(parts, std::size(kProvenanceFields));
}

std::string describe_step(const StepUse& use, bool has_candidate) {
  std::string text = one_line(use.step);
  if (!use.why.empty()) text += " (" + one_line(use.why) + ")";
  text += ": " + count_of(use.reference_lines, "line");
  if (!has_candidate) return text;
  if (use.reference_lines == use.candidate_lines) return text + " on each side";
  return fmt::format("{} of the reference, {} of the candidate", text, use.candidate_lines);
}

std::string describe_status(const Report& report) {
  const auto count = [&](Standing standing) {
    return static_cast<size_t>(std::ranges::count_if(
        report.results, [&](const Result& result) { return standing_of(result) == standing; }));
  };
  const size_t ran = report.results.size() - count(Standing::kSkipped);
  const size_t failed = count(Standing::kFailed), drifted = count(Standing::kDrifted);
  if (ran == 0) return "Nothing was compared";
  const std::string results = count_of(ran, "result");
  if (failed == 0 && drifted == 0) return "No failure in " + results;
  if (failed == 0) return fmt::format("{} of {} drifted", drifted, results);
  return fmt::format("{} of {} failed{}", failed, results,
                     drifted > 0 ? fmt::format(", and {} drifted", drifted) : "");
}

std::string describe_counts(const Report& report) {
  std::vector<std::string> parts;
  for (const auto& [verdict, count] : summary_of(report)) {
    // A flag such as --max-slowdown can fail a result whose verdict is good.
    const auto failing =
        std::ranges::count_if(report.results, [good = verdict](const Result& result) {
          return result.verdict == good && result.status == kStatusFailed;
        });
    const bool is_gated = allows_timing(verdict) && failing > 0;
    parts.insert(parts.begin(), fmt::format("{} {}{}", count, name_of(verdict),
                                            is_gated ? fmt::format(" ({} failing)", failing) : ""));
  }
  return parts.empty() ? "no results" : join(parts, ", ");
}

std::string describe_mean(const MeanSpeedup& mean) {
  std::string text = mean.geomean ? fmt::format("geometric mean {} over {}",
                                                format_speedup(*mean.geomean), mean.counted)
                                  : "nothing was timed";
  if (!mean.left_out.empty()) text += "; left out: " + list_some(mean.left_out, 5);
  return text;
}

std::string version_of(const Report& report, const std::string& variant) {
  const auto toolchain = std::ranges::find(report.toolchains, variant, &Toolchain::variant);
  return toolchain == report.toolchains.end() ? "" : one_line(toolchain->version);
}

std::string describe_origin(const Report& report) {
  std::vector<std::string> parts;
  if (report.shard) {
    parts.push_back(fmt::format("shard {} of {}", report.shard->index, report.shard->count));
  }
  if (!report.rejudged.empty()) {
    parts.push_back("rejudged from the outputs of run " + one_line(report.rejudged));
  }
  return join(parts, "; ");
}

std::string report_command(const Report& report) {
  return "assay report " + shell_quote(one_line(report.run, 100));
}

std::string list_some(const std::vector<std::string>& names, size_t most) {
  std::string text;
  for (size_t i = 0; i < std::min(names.size(), most); ++i) {
    text += (i > 0 ? ", " : "") + one_line(names[i], 250);
  }
  return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

}  // namespace assay
