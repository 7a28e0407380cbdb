#include "report/terminal/groups.h"

#include "report/group_text.h"
#include "report/terminal/layout.h"
#include "report/wording.h"

namespace assay {

std::string render_groups(const Report& report, const GroupsView& view, const Palette& palette) {
  constexpr size_t kIndent = 9;
  const std::vector<Group> groups = groups_of(report);
  std::string text;
  for (size_t i = 0; i < std::min(groups.size(), view.most); ++i) {
    const Group& group = groups[i];
    const Result& example = example_of(report, group);
    const std::string_view word = verdict_word(example);
    const bool names_verdict = group.signature.starts_with(word);
    add_line(
        text, 0,
        fmt::format("{:>5}  {}{}", group.count, paint_standing(standing_of(example), word, palette),
                    names_verdict ? group.signature.substr(word.size()) : ": " + group.signature));
    if (const std::string answers = describe_triage(example.triage); !answers.empty())
      add_line(text, kIndent, palette.strong(answers));
    const bool names_candidate =
        report.candidates.size() > 1 && example.verdict != Verdict::kReferenceFailed;
    const std::string said = view.is_brief ? "" : describe_example(example);
    add_line(text, kIndent,
             title_of(example, names_candidate) + describe_others(group) +
                 (said.empty() ? "" : ": " + said));
    if (!view.is_brief && !trim(example.next).empty())
      add_line(text, kIndent, palette.faint("next: ") + command_text(example.next));
  }
  if (groups.size() > view.most)
    add_line(text, 7, "and " + count_of(groups.size() - view.most, "more group"));
  if (const std::string triage = triage_command_for(report); !triage.empty())
    add_line(text, 0, palette.faint("next: ") + palette.strong(command_text(triage)));
  return text;
}

}  // namespace assay
