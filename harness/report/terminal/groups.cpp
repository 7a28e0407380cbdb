#include "report/terminal/groups.h"

#include "report/group_text.h"
#include "report/terminal/layout.h"
#include "report/wording.h"

namespace assay {

namespace {

std::string render_group(const Report& report, const Group& group, bool is_brief,
                         const Palette& palette) {
  constexpr size_t kIndent = 9, kWidth = 100;
  const Result& example = example_of(report, group);
  const std::string_view word = verdict_word(example);
  std::string text;
  add_line(text, 0,
           fmt::format("{:>5}  {}{}", group.count, paint_grade(grade_of(example), word, palette),
                       group.signature.starts_with(word) ? group.signature.substr(word.size())
                                                         : ": " + group.signature));
  if (const std::string answers = describe_triage(example.triage); !answers.empty())
    add_line(text, kIndent, palette.strong(answers));
  const bool names_candidate =
      report.candidates.size() > 1 && example.verdict != Verdict::kReferenceFailed;
  std::string line = title_of(example, names_candidate) + describe_others(group);
  if (const std::string said = describe_example(example); !is_brief && !said.empty())
    line += ": " + said;
  if (!is_brief && !trim(example.next).empty()) {
    const std::string next = command_text(example.next);
    line +=
        line.size() + next.size() < kWidth - kIndent ? "    " : "\n" + std::string(kIndent, ' ');
    line += palette.faint("next: ") + next;
  }
  add_line(text, kIndent, line);
  return text;
}

}  // namespace

std::string render_groups(const Report& report, const GroupsView& view, const Palette& palette) {
  constexpr size_t kOnAScreen = 9;
  const std::vector<Group> groups = groups_of(report);
  const bool is_turned = view.ends_the_output && groups.size() > 2 * kOnAScreen;
  std::string text, lesser;
  for (size_t i = 0; i < groups.size(); ++i)
    (is_turned && i >= kOnAScreen ? lesser : text) +=
        render_group(report, groups[i], view.is_brief, palette);
  if (is_turned) {
    text = fmt::format(
        "{}\n{}\n{}\n{}",
        palette.strong(fmt::format("The {} lesser groups:", groups.size() - kOnAScreen)), lesser,
        palette.strong(fmt::format("The {} that matter most:", kOnAScreen)), text);
  }
  if (const std::string triage = triage_command_for(report); !triage.empty())
    add_line(text, 0, palette.faint("next: ") + palette.strong(command_text(triage)));
  return text;
}

}  // namespace assay
