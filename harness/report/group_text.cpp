#include "report/group_text.h"

#include "report/wording.h"

namespace assay {

std::string describe_triage(const Triage& triage) {
  std::vector<std::string> parts;
  if (!triage.cause.empty()) parts.push_back("cause " + one_line(triage.cause));
  if (triage.cause == "toolchain") parts.back() += " (no other was found)";
  if (!triage.pass.empty()) parts.push_back("pass " + one_line(triage.pass));
  std::string answers = join(parts, ", ");
  if (triage.note.empty()) return answers;
  return fmt::format("{}{}no {}: {}", answers, answers.empty() ? "" : "; ",
                     triage.cause.empty() ? "cause" : "pass", one_line(triage.note, 400));
}

std::string describe_others(const Group& group) {
  return group.count > 1 ? fmt::format(" and {} more", group.count - 1) : "";
}

std::string describe_example(const Result& example) {
  if (example.verdict == Verdict::kKnownFailure) return one_line(example.pin);
  const bool is_told =
      example.failure || example.evidence() ||
      (example.verdict == Verdict::kError && example.signature.ends_with(example.reason));
  if (is_told) return "";
  // A suggestion of one line fits here, and so is said once for the whole group.
  std::vector<std::string_view> keys = split_lines(example.suggestion);
  std::erase_if(keys, [](std::string_view line) { return line.starts_with('#'); });
  const bool has_one_key = example.verdict == Verdict::kHiddenOutput && keys.size() == 1;
  return describe_outcome(example) + (has_one_key ? "; suggested: " + one_line(keys[0]) : "");
}

std::string triage_command_for(const Report& report) {
  const auto awaits = [](const Result& result) {
    return result.verdict == Verdict::kMismatch && describe_triage(result.triage).empty();
  };
  const bool is_stored = report.is_of_a_run() && report.unstored.empty() && !report.shard;
  return is_stored && std::ranges::count_if(report.results, awaits) > 1
             ? report.invocation.command("triage")
             : "";
}

}  // namespace assay
