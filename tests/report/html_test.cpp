#include "report/html/html.h"

#include <gmock/gmock.h>

#include <cmath>

#include "report/html/plots.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

size_t occurrences(const std::string& text, std::string_view part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

TEST(Html, WhatAProgramPrintedCannotEndAnElementOrAnAttribute) {
  const Report report = report_saying(kHostileText);
  const std::string page = render_html(report, sample_history(report));
  EXPECT_EQ(occurrences(page, "<blink"), 0);
  EXPECT_EQ(occurrences(page, "\"'&"), 0);
  EXPECT_EQ(occurrences(page, "</script>"), 1);
  EXPECT_EQ(occurrences(page, "</noscript>"), 1);
}

TEST(Html, NeedsNothingButItself) {
  const std::string page = render_html(sample_report(), {});
  for (const char* part : {"://", "src=", "url(", "@import"})
    EXPECT_EQ(occurrences(page, part), 0) << part;
}

TEST(Html, HasEveryPlot) {
  const Report report = sample_report();
  const std::string page = render_html(report, sample_history(report));
  for (const char* title :
       {"Speedups, with 95% intervals", "Share of kernel time", "Where the relative error lies",
        "How it is distributed", "Trend: mismatch since this run", "run by run"}) {
    EXPECT_TRUE(contains(page, title)) << title;
  }
}

TEST(Html, PutsANewFailureAboveOldOnes) {
  const Report report = sample_report();
  const std::string page = render_html(report, sample_history(report));
  EXPECT_LT(page.find("<strong>nn</strong>"), page.find("<strong>b+tree</strong>"));
  EXPECT_LT(page.find("<strong>b+tree</strong>"), page.find("<strong>bfs</strong>"));
}

TEST(Html, WhatWasTooSlowBeforeIsNotTooSlowOnlySinceThisRun) {
  Result result = sample_result("nn", Verdict::kPass);
  result.timing = sample_timing(0.5);
  result.status = kStatusFailed;
  result.is_too_slow = true;
  Timeline timeline = {"nn", "default", "gcc", "clang"};
  timeline.runs = {{.run = "old", .status = kStatusFailed, .is_too_slow = true}};
  const std::string page = render_html(report_with({result}), {timeline});
  EXPECT_TRUE(contains(page, "Trend: too-slow since run old"));
  EXPECT_FALSE(contains(page, ": pass</title>"));
}

TEST(Html, FiveThousandFailuresStayUnderTenMegabytesAndAllShowTheirFirstDifference) {
  const std::string page = render_html(report_of_failures(5000), {});
  EXPECT_LT(page.size(), 10'000'000);
  EXPECT_EQ(occurrences(page, R"(class="cell")"), 5000);
  EXPECT_EQ(occurrences(page, R"(class="diff")"), 5000);
}

TEST(Plots, ExtremeValuesGiveFiniteCoordinates) {
  ErrorProfile profile;
  profile.add(0, HUGE_VAL);
  profile.add(1'000'000'000'000, 5e-324);
  const Timing idle = {.kernels = {{"k", KernelUse(), KernelUse()}}};
  for (const std::string& plot :
       {plot_error_places(profile, "line"), plot_error_sizes(profile),
        plot_intervals({{"a", {1, 0, HUGE_VAL}}}), plot_kernel_shares(idle)}) {
    EXPECT_THAT(plot, HasSubstr("<svg"));
    EXPECT_THAT(plot, ::testing::Not(::testing::ContainsRegex("=\"-?(nan|inf)")));
  }
}

TEST(Plots, ATrendLeavesOutTimesFromOtherHardware) {
  const std::vector<PastResult> past = {{.hardware = "other", .estimate = sample_estimate(3)},
                                        {.hardware = "this", .estimate = sample_estimate(1.1)}};
  const std::string plot = plot_trend(past, past.back());
  EXPECT_EQ(occurrences(plot, "<circle"), 2);
  EXPECT_EQ(occurrences(plot, "<rect"), 3);
}

}  // namespace
}  // namespace assay::testing
