#include "report/markdown/markdown.h"

#include <cctype>

#include "report/build_text.h"
#include "report/digest.h"
#include "report/markdown/markup.h"
#include "report/markdown/section.h"
#include "report/news.h"
#include "report/order.h"
#include "report/remarks.h"
#include "report/wording.h"

namespace assay {
namespace {

// The rooms of the sections in this file add up to 57,000 bytes.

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
    facts.add(fmt::format("- {} **{}**{}{}\n", role, markdown_inline(whole_name(variant)),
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
      section.add(markdown_item(markdown_inline(item.title), item.change));
    text += section.text();
  }
  return fmt::format("{} {}.\n\n{}", text.empty() ? "Nothing is new since" : "Compared with",
                     markdown_inline(describe_run(*news.since)), text);
}

std::string markdown_evidence(const Report& report, const Result& result) {
  std::string text =
      fmt::format("#### {}: {}\n\n", markdown_title(report, result), verdict_word(result));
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

std::string markdown_failures(const Report& report, const News& news) {
  MarkdownSection table("### Failures and drift\n\n| result | verdict | why |\n|---|---|---|\n",
                        10'000);
  MarkdownSection evidence("<details><summary>Evidence</summary>\n\n", 16'000);
  for (const size_t i : by_urgency(report, news)) {
    const Result& result = report.results[i];
    if (!needs_evidence(result) || result.verdict == Verdict::kError) continue;
    table.add(fmt::format("| {} | **{}** | {} |\n", markdown_title(report, result),
                          verdict_word(result), markdown_inline(describe_outcome(result))));
    if (result.evidence() || !result.log.empty() || !result.next.empty()) {
      evidence.add(markdown_evidence(report, result));
    }
  }
  const std::string details = evidence.text();
  return table.text() + details + (details.empty() ? "" : "</details>\n\n");
}

std::string markdown_speedups(const Report& report) {
  MarkdownSection table(
      "### Speedups\n\n| result | speedup [95% interval] | measured | slower kernels |\n"
      "|---|---|---|---|\n",
      6000);
  for (const size_t i : by_speedup(report)) {
    const Result& result = report.results[i];
    std::vector<std::string> slower;
    for (const KernelTiming& kernel : result.timing->kernels) {
      if (!kernel.estimate || kernel.estimate->change != Change::kSlower) continue;
      slower.push_back(whole_name(kernel.name, 100) + " " + brief_speedup(*kernel.estimate));
    }
    const MetricTiming& headline = result.timing->headline();
    table.add(fmt::format("| {} | {} | {} | {} |\n", markdown_title(report, result),
                          markdown_inline(describe_speedup(headline.estimate)),
                          markdown_inline(describe_metric(headline)),
                          markdown_inline(list_some(slower, 3))));
  }
  return table.text();
}

std::string markdown_builds(const Report& report) {
  MarkdownSection list("### Compile time and code size\n\n", 1500);
  for (const auto& [candidate, summary] : build_summaries_of(report))
    list.add(markdown_item(markdown_inline(whole_name(candidate)), describe_builds(summary)));
  return list.text();
}

// The results with this verdict, by their reasons.
std::string markdown_causes(const Report& report, Verdict verdict, const char* heading,
                            size_t room) {
  Digest digest;
  for (const Result& result : report.results) {
    if (result.verdict == verdict)
      digest.add({"", describe_outcome(result)}, title_of(result, report.candidates.size() > 1));
  }
  MarkdownSection section(fmt::format("### {}\n\n", heading), room);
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
    MarkdownSection& section = entry.remark.kind == RemarkKind::kPin         ? pins
                               : entry.remark.kind == RemarkKind::kTolerance ? tolerances
                                                                             : warnings;
    section.add(markdown_item(markdown_inline(describe_subjects(entry)),
                              entry.remark.label + ": " + describe_remark(entry)));
  }
  return pins.text() + tolerances.text() + warnings.text() +
         markdown_causes(report, Verdict::kSkipped, "Skipped", 2500);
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
  const News news = news_of(report, timelines);
  return markdown_heading(report) + markdown_news(news) + markdown_failures(report, news) +
         markdown_causes(report, Verdict::kError, "Not judged, because of an error", 1500) +
         markdown_speedups(report) + markdown_builds(report) + markdown_caveats(report) +
         markdown_agreements(report) +
         (report.is_of_a_run() ? "All of it:\n" + markdown_block(report_command(report), "sh")
                               : "");
}

}  // namespace assay
