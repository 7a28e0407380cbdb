#include "report/wording.h"

#include <algorithm>

#include "model/rule.h"
#include "report/remarks.h"

namespace assay {

std::string title_of(const Result& result, bool with_candidate) {
  std::string title = one_line(label_of(result.benchmark, result.mode));
  if (with_candidate && result.candidate) title += " [" + one_line(*result.candidate) + "]";
  return title;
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
