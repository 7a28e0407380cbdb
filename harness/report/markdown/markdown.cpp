#include "report/markdown/markdown.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "report/build_text.h"
#include "report/digest.h"
#include "report/group_text.h"
#include "report/markdown/markup.h"
#include "report/markdown/section.h"
#include "report/news.h"
#include "report/order.h"
#include "report/remarks.h"
#include "report/wording.h"

namespace assay {
namespace {

// The rooms of the sections in this file add up to 58,000 bytes.

std::string markdown_title(const Report& report, const Result& result) {
  return markdown_inline(title_of(result, report.candidates.size() > 1));
}

std::string markdown_item(const std::string& title, std::string_view text) {
  return fmt::format("- **{}**: {}\n", title, markdown_inline(text));
}

std::string markdown_heading(const Report& report) {
  MarkdownSection facts(
      fmt::format("## assay: {}\n\n{}\n\n", markdown_inline(describe_status(report)),
                  describe_counts(report)),
      4000);
  const auto means = speedups_of(report);
  const auto add_variant = [&](const char* role, const std::string& variant, std::string text) {
    const std::string version = version_of(report, variant);
    if (!version.empty()) text = version + (text.empty() ? "" : "; ") + text;
    facts.add(fmt::format("- {} **{}**{}{}\n", role, markdown_inline(display_name(variant)),
                          text.empty() ? "" : ": ", markdown_inline(text)));
  };
  add_variant("reference", report.reference, "");
  for (const std::string& candidate : report.candidates) {
    const auto mean = means.find(candidate);
    add_variant("candidate", candidate, mean == means.end() ? "" : describe_mean(mean->second));
  }
  if (!report.commit.empty())
    facts.add("- commit " + markdown_inline(short_commit(report.commit)) + "\n");
  const std::string origin = describe_origin(report);
  if (!origin.empty()) facts.add("- " + markdown_inline(origin) + "\n");
  return facts.text();
}

std::string markdown_news(const News& news) {
  if (!news.since) return "";
  std::string text;
  for (const NewsList& list : news.lists) {
    std::string heading(name_of(list.kind));
    heading[0] = static_cast<char>(std::toupper(heading[0]));
    MarkdownSection section(fmt::format("### {} ({})\n\n", heading, list.count()),
                            list.kind == NewsKind::kFailing ? 2000 : 1000);
    for (const NewsItem& item : list.items)
      section.add(markdown_item(markdown_inline(item.title), item.change), item.count());
    text += section.text();
  }
  return fmt::format("{} {}.\n\n{}", text.empty() ? "Nothing is new since" : "Compared with",
                     markdown_inline(describe_run(*news.since)), text);
}

std::string markdown_evidence(const Report& report, const Result& result) {
  std::string text = fmt::format("#### {}: {}\n\n{}\n\n", markdown_title(report, result),
                                 verdict_word(result), markdown_inline(describe_outcome(result)));
  if (const Comparison* evidence = result.evidence()) {
    const SideNames sides = sides_of(result, *evidence);
    text += fmt::format("{} (- {}, + {})\n\n", markdown_inline(describe_figures(*evidence)),
                        sides.expected, sides.actual);
    if (!evidence->note.empty()) text += markdown_inline(one_line(evidence->note, 600)) + "\n\n";
    text += markdown_diff(*evidence, 8);
  }
  if (!result.log.empty()) text += markdown_block(join(last_lines(result.log, 10), "\n"), "text");
  for (const Remark& remark : blame_for(result)) text += markdown_item(remark.label, remark.text);
  if (!result.next.empty()) text += "\nNext:\n" + markdown_block(command_text(result.next), "sh");
  return text + "\n";
}

std::string markdown_groups(const Report& report, const std::vector<Group>& groups) {
  MarkdownSection table(
      "### Failures and drift\n\n| count | verdict | signature | example |\n|--:|---|---|---|\n",
      14'000);
  for (const Group& group : groups) {
    const Result& example = example_of(report, group);
    const std::string answers = describe_triage(example.triage), said = describe_example(example);
    table.add(
        fmt::format("| {} | **{}** | {} | {}{}{} |\n", group.count, verdict_word(example),
                    markdown_inline(group.signature + (answers.empty() ? "" : "; " + answers)),
                    markdown_title(report, example), describe_others(group),
                    said.empty() ? "" : ": " + markdown_inline(said)));
  }
  const std::string triage = triage_command_for(report);
  return table.text() +
         (triage.empty() ? "" : "Next:\n" + markdown_block(command_text(triage), "sh") + "\n");
}

// Each group's example first, and then the others as far as there is room.
std::string markdown_failures(const Report& report, const std::vector<Group>& groups,
                              const News& news) {
  std::vector<size_t> order = by_urgency(report, news);
  std::set<size_t> examples;
  for (const Group& group : groups) examples.insert(group.results.front());
  std::stable_partition(order.begin(), order.end(), [&](size_t i) { return examples.contains(i); });
  MarkdownSection evidence("<details><summary>Evidence</summary>\n\n", 13'500);
  for (const size_t i : order) {
    if (needs_evidence(report.results[i]))
      evidence.add(markdown_evidence(report, report.results[i]));
  }
  const std::string details = evidence.text();
  return details + (details.empty() ? "" : "</details>\n\n");
}

std::string markdown_speedups(const Report& report) {
  MarkdownSection table(
      "### Speedups\n\n| result | speedup [95% interval] | measured |\n|---|---|---|\n", 6000);
  for (const size_t i : by_speedup(report)) {
    const Result& result = report.results[i];
    std::vector<std::string> slower;
    for (const KernelTiming& kernel : result.timing->kernels) {
      if (!kernel.estimate || kernel.estimate->change != Change::kSlower) continue;
      slower.push_back(display_name(kernel.name, 100) + " " + brief_speedup(*kernel.estimate));
    }
    const MetricTiming& headline = result.timing->headline();
    const std::string usage = describe_usage(*result.timing);
    table.add(fmt::format(
        "| {} | {} | {}{} |\n", markdown_title(report, result),
        markdown_inline(describe_speedup(headline.estimate)),
        markdown_inline(describe_metric(headline, *result.timing) +
                        (usage.empty() ? "" : "; " + usage)),
        slower.empty() ? "" : "; slower kernels: " + markdown_inline(list_some(slower, 3))));
  }
  return table.text();
}

std::string markdown_builds(const Report& report) {
  MarkdownSection list("### Compile time and code size\n\n", 1500);
  for (const auto& [candidate, summary] : build_summaries_of(report))
    list.add(markdown_item(markdown_inline(display_name(candidate)), describe_builds(summary)));
  return list.text();
}

std::string markdown_skips(const Report& report) {
  Digest digest;
  for (const Result& result : report.results) {
    if (result.verdict == Verdict::kSkipped)
      digest.add({"", describe_outcome(result)}, title_of(result, report.candidates.size() > 1));
  }
  MarkdownSection section("### Skipped\n\n", 2500);
  for (const DigestEntry& entry : digest.entries(SIZE_MAX))
    section.add(markdown_item(markdown_inline(describe_subjects(entry)), entry.remark.text));
  return section.text();
}

std::string markdown_caveats(const Report& report) {
  constexpr size_t kMostTexts = 8;
  Digest digest;
  for (const Result& result : report.results) {
    for (const Remark& remark : caveats_of(result))
      digest.add(remark, title_of(result, report.candidates.size() > 1));
  }
  MarkdownSection pins("### Pins\n\n", 2500), tolerances("### Tolerances in use\n\n", 2500);
  MarkdownSection warnings("### Warnings\n\n", 2500);
  for (const DigestEntry& entry : digest.entries(kMostTexts)) {
    MarkdownSection* section = &warnings;
    if (entry.remark.kind == RemarkKind::kPin) section = &pins;
    if (entry.remark.kind == RemarkKind::kTolerance) section = &tolerances;
    section->add(markdown_item(markdown_inline(describe_subjects(entry)),
                               entry.remark.label + ": " + describe_remark(entry)));
  }
  return pins.text() + tolerances.text() + warnings.text() + markdown_skips(report);
}

std::string markdown_agreements(const Report& report) {
  MarkdownSection names("### In agreement\n\n", 2000);
  for (const Result& result : report.results) {
    const bool unsaved = result.verdict == Verdict::kNoBaseline;
    if (needs_evidence(result) || (result.verdict != Verdict::kPass && !unsaved)) continue;
    names.add("- " + markdown_title(report, result) + (unsaved ? " (no-baseline)\n" : "\n"));
  }
  return names.text();
}

}  // namespace

std::string render_markdown(const Report& report, const std::vector<Timeline>& timelines) {
  const std::vector<Group> groups = groups_of(report);
  const News news = folded_by_groups(news_of(report, timelines), report, groups);
  return markdown_heading(report) + markdown_groups(report, groups) + markdown_news(news) +
         markdown_failures(report, groups, news) + markdown_speedups(report) +
         markdown_builds(report) + markdown_caveats(report) + markdown_agreements(report) +
         (report.is_of_a_run() && !report.results.empty()
              ? "All of it:\n" + markdown_block(report_command(report), "sh")
              : "");
}

}  // namespace assay
