#include "report/html/groups.h"

#include "base/text.h"
#include "report/group_text.h"
#include "report/html/markup.h"
#include "report/wording.h"

namespace assay {
namespace {

std::string html_group(const Report& report, const Group& group) {
  const Result& example = example_of(report, group);
  std::string more;
  for (const std::string& text : {describe_triage(example.triage), describe_example(example)}) {
    if (!text.empty()) more += " · " + html_text(one_line(text, 300));
  }
  return fmt::format(
      R"(<li><b class="count">{}</b>{}<div><a class="signature" href="#tags={}">{}</a> <span>{}{}{}</span></div></li>)",
      group.count, html_badge(example), group_tag(report, group), html_text(group.signature),
      html_result_link(example, title_of(example, report.candidates.size() > 1)),
      describe_others(group), more);
}

}  // namespace

std::string group_tag(const Report& report, const Group& group) {
  const Result& example = example_of(report, group);
  return "group-" +
         short_hash(fmt::format("{}\n{}\n{}\n{}", name_of(example.verdict), group.signature,
                                example.triage.cause, example.triage.pass));
}

std::string html_groups(const Report& report, const std::vector<Group>& groups) {
  constexpr size_t kInView = 8;  // so that the news are on the first screen too
  if (groups.empty()) return "";
  std::string first, others;
  for (size_t i = 0; i < std::min(groups.size(), kMostGroupsInPage); ++i)
    (i < kInView ? first : others) += html_group(report, groups[i]);
  std::string html = R"(<div class="panel groups"><ul>)" + first + "</ul>";
  if (groups.size() > kInView) {
    html += fmt::format("<details><summary>and {}{}</summary><ul>{}</ul></details>",
                        count_of(groups.size() - kInView, "more group"),
                        groups.size() > kMostGroupsInPage ? ", of which these are the first" : "",
                        others);
  }
  if (const std::string triage = triage_command_for(report); !triage.empty())
    html += R"(<p class="quiet">next: )" + html_command(command_text(triage)) + "</p>";
  return html + "</div>";
}

}  // namespace assay
