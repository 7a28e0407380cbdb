#include "report/wording.h"

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "model/rule.h"
#include "model/run_status.h"
#include "model/signature.h"
#include "report/grade.h"

namespace assay {
namespace {

std::string report_command_with(const Report& report, const std::string& flags) {
  return report.invocation.command("report " + shell_quote(one_line(report.run, 100)) + flags);
}

}  // namespace

std::string display_name(std::string_view name, size_t longest) {
  if (name.size() <= longest) return printable(replace_all(name, "\n", "\\n"));
  const size_t end = longest * 2 / 5;
  return fmt::format("{}…{} #{}", one_line(name.substr(0, character_start(name, end)), longest),
                     one_line(name.substr(character_start(name, name.size() - end)), longest),
                     short_hash(name));
}

std::string title_of(const Result& result, bool with_candidate) {
  std::string title = display_name(label_of(result.benchmark, result.mode));
  if (with_candidate && result.candidate) title += " [" + display_name(*result.candidate) + "]";
  return title;
}

std::string describe_outcome(const Result& result) {
  if (result.timing && result.verdict == Verdict::kPass && result.status == kStatusOk) {
    return describe_speedup(result.timing->headline().estimate);
  }
  return one_line(result.reason, 700);
}

std::string describe_in_brief(const Result& result) {
  if (!result.failure || result.signature.empty()) return describe_outcome(result);
  return fmt::format("{} ({})", as_signature(result.signature), describe_outcome(result));
}

std::string describe_moved(Moved moved) {
  if (moved == Moved::kBoth) return "both; neither agrees with the baseline";
  return fmt::format("{}; the {} still agrees with the baseline", name_of(moved),
                     moved == Moved::kCandidate ? "reference" : "candidate");
}

std::string describe_changed(const std::vector<ProvenanceChange>& changes) {
  std::vector<std::string> parts;
  parts.reserve(changes.size());
  for (const auto& [what, before, after] : changes) {
    // The source is known by a checksum, which tells a reader nothing.
    parts.push_back(what == "source" ? what
                                     : fmt::format("{} ({})", one_line(what, 20),
                                                   describe_before_and_after(before, after)));
  }
  parts.resize(std::min(parts.size(), std::size(kProvenanceFields)));
  return join(parts, ", ");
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
  const auto count = [&](Grade grade) {
    return static_cast<size_t>(std::ranges::count_if(
        report.results, [&](const Result& result) { return grade_of(result) == grade; }));
  };
  const size_t ran = report.results.size() - count(Grade::kSkipped);
  if (ran == 0) return "Nothing was compared";
  const std::string results = count_of(ran, "result");
  std::vector<std::string> parts;
  for (const auto& [grade, words] :
       {std::pair(Grade::kFailed, "failed"), std::pair(Grade::kUnjudged, "could not be judged"),
        std::pair(Grade::kDrifted, "drifted")}) {
    if (count(grade) == 0) continue;
    parts.push_back(
        fmt::format("{}{} {}", count(grade), parts.empty() ? " of " + results : "", words));
  }
  if (const auto trouble = trouble_with_run(report); trouble && parts.empty())
    return fmt::format("No failure in {}, but {}", results, one_line(*trouble));
  if (parts.empty()) return "No failure in " + results;
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return join(parts, ", ");
}

std::string describe_counts(const Report& report) {
  struct Count {
    size_t all = 0;
    size_t failing = 0;
  };
  std::map<std::pair<Verdict, std::string_view>, Count> counts;
  for (const Result& result : report.results) {
    const std::string_view word = verdict_word(result);
    const bool is_verdict = word == name_of(result.verdict);
    Count& count = counts[{is_verdict ? result.verdict : Verdict::kMismatch, word}];
    ++count.all;
    // A flag such as --require-baseline can fail a result whose verdict is good.
    count.failing += is_verdict && allows_timing(result.verdict) && result.status == kStatusFailed;
  }
  std::vector<std::string> parts;
  for (const auto& [key, count] : counts) {
    parts.insert(parts.begin(),
                 fmt::format("{} {}{}", count.all, key.second,
                             count.failing > 0 ? fmt::format(" ({} failing)", count.failing) : ""));
  }
  return parts.empty() ? "no results" : join(parts, ", ");
}

std::string describe_mean(const MeanSpeedup& mean) {
  std::string text = mean.geomean
                         ? fmt::format("geometric mean {} over {}",
                                       describe_ratio(*mean.geomean, mean.quantity), mean.counted)
                         : "nothing was timed";
  if (!mean.left_out.empty()) text += "; left out: " + list_some(mean.left_out, 5);
  return text;
}

std::string version_of(const Report& report, const std::string& variant) {
  const auto toolchain = std::ranges::find(report.toolchains, variant, &Toolchain::variant);
  return toolchain == report.toolchains.end() ? "" : one_line(toolchain->version);
}

std::string short_commit(const std::string& commit) { return one_line(commit.substr(0, 12)); }

std::string to_the_minute(const std::string& time) {
  constexpr size_t kToTheMinute = 16;
  return replace_all(time.substr(0, kToTheMinute), "T", " ");
}

std::string describe_run(const PastResult& run) {
  std::string text = "run " + one_line(run.run, 100);
  if (!run.started.empty()) text += " of " + one_line(to_the_minute(run.started)) + " UTC";
  return run.commit.empty() ? text : text + ", commit " + short_commit(run.commit);
}

std::string command_text(std::string_view command) {
  constexpr size_t kLongestCommand = 16'000;
  command = trim(command);
  if (command.size() <= kLongestCommand) return printable(command);
  return fmt::format("# {} are too long to show; the run's JSON has all of it",
                     format_bytes(command.size()));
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

std::string report_command(const Report& report) { return report_command_with(report, " --all"); }

std::string report_command(const Report& report, const Result& result) {
  const std::string label = label_of(result.benchmark, result.mode);
  if (display_name(label) != label || label.starts_with('-')) return report_command(report);
  return report_command_with(report, " --only " + shell_quote(label));
}

std::string list_some(const std::vector<std::string>& names, size_t most) {
  std::string text;
  for (size_t i = 0; i < std::min(names.size(), most); ++i) {
    text += (i > 0 ? ", " : "") + display_name(names[i]);
  }
  return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

}  // namespace assay
