#include "report/terminal/run_view.h"

#include <gmock/gmock.h>

#include "support/sample_report.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

size_t times_said(const std::string& text, std::string_view part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

void add_many(Report& report, const std::string& stem, size_t count, Verdict verdict) {
  for (size_t i = 0; i < count; ++i)
    report.results.push_back(sample_result(fmt::format("{}{:03}", stem, i), verdict));
}

TEST(RunView, SeveralCandidatesGetAGrid) {
  Report report = report_with({});
  report.candidates = {"clang", "opt/O3"};
  for (const char* name : {"bfs", "hotspot"}) {
    for (const std::string& candidate : report.candidates)
      report.results.emplace_back(sample_result(name, Verdict::kPass)).candidate = candidate;
  }
  report.results[0].timing = sample_timing(0.5);
  report.results[3].verdict = Verdict::kMismatch;
  report.results[3].status = kStatusFailed;
  EXPECT_THAT(render_terminal(report, Palette()), HasSubstr(R"(
           clang              opt/O3
  bfs      pass 2.00x slower  pass
  hotspot  pass               mismatch
)"));
}

TEST(RunView, AWideGridIsBrokenIntoBlocks) {
  Report report = report_with({});
  report.candidates.clear();
  for (int i = 0; i < 20; ++i) {
    report.candidates.push_back(fmt::format("matrix/case-{:02}", i));
    report.results.emplace_back(sample_result("nn", Verdict::kPass)).candidate =
        report.candidates.back();
  }
  const std::string text = render_terminal(report, Palette());
  EXPECT_EQ(times_said(text, "  pass"), 20);
  for (const std::string_view line : split_lines(text)) EXPECT_LE(line.size(), 100);
}

TEST(RunView, EvidenceThatCandidatesShareIsShownOnce) {
  const std::string text = render_terminal(sample_report(), Palette());
  EXPECT_EQ(times_said(text, "changed since it was saved"), 1);
  EXPECT_THAT(text, HasSubstr("the same evidence as for clang"));
}

TEST(RunView, ALargeRunShowsWhatNeedsAttentionAndARepeatedWarningOnce) {
  Report report = report_with({});
  add_many(report, "fine", 104, Verdict::kPass);
  for (Result& result : report.results)
    result.warnings = {{WarningKind::kThinOutput, "only 2 integers"}};
  report.results[50].timing = sample_timing(0.5);
  add_many(report, "moved", 200, Verdict::kBaselineDrift);
  add_many(report, "waits", 60, Verdict::kSkipped);
  add_many(report, "wrong", 1, Verdict::kMismatch);
  const std::string text = render_terminal(report, Palette());
  EXPECT_LT(split_lines(text).size(), 150);
  EXPECT_EQ(times_said(text, "thin-output"), 1);
  EXPECT_EQ(times_said(text, "no data yet"), 1);
  EXPECT_THAT(text, Not(HasSubstr("fine060")));
  for (const char* part : {"in 104 results (fine000, fine001, fine002 and 101 more)", "fine050",
                           "moved000 and 199 more", "60 results (waits000",
                           "(- reference, + candidate)", "assay report r12 --all"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST(RunView, ResultsThatNeverCameAreSaidOnceAtTheEnd) {
  Report report = report_with({sample_result("done", Verdict::kPass)});
  RunView view({"done", "lost000"}, report.candidates, Palette());
  EXPECT_THAT(view.add(report.results), HasSubstr("done"));
  add_many(report, "lost", 12, Verdict::kError);
  for (const std::string& text : {view.finish(report), render_terminal(report, Palette())}) {
    EXPECT_EQ(times_said(text, "the run was interrupted"), 1);
    EXPECT_THAT(text, ::testing::ContainsRegex("12  error\n +lost000 and 11 more"));
  }
}

TEST(Digest, WarningsThatDifferOnlyInTheirFiguresAreOne) {
  Digest digest;
  for (const char* text : {"takes 1 second", "takes 2.5 seconds"})
    digest.add({"warning short-runs", text, RemarkKind::kWarning}, text);
  ASSERT_EQ(digest.entries(SIZE_MAX).size(), 1);
  EXPECT_EQ(describe_remark(digest.entries(SIZE_MAX)[0]), "for example, takes 1 second");
}

TEST(Digest, TheLastEntryOfALabelStandsForItsRarerTexts) {
  Digest digest;
  for (const char* text : {"b", "a", "c", "c", "d"}) digest.add({"warning", text}, text);
  const std::vector<DigestEntry> entries = digest.entries(2);
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(describe_remark(entries[0]), "c");
  EXPECT_EQ(describe_remark(entries[1]), "for example, a");
  EXPECT_EQ(describe_subjects(entries[1]), "3 results (a, b, d)");
}

}  // namespace
}  // namespace assay::testing
