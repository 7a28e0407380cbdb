// The page of a run with many failures, as a new user would try it.
#include <gmock/gmock.h>

#include "browser/chromium.h"
#include "report/html/html.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

class ManyFailures : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_CHROMIUM(); }

  static void add(Report& report, const std::string& name, int count, Verdict verdict,
                  const std::string& signature = "") {
    for (int i = 0; i < count; ++i) {
      Result& result =
          report.results.emplace_back(sample_result(name + std::to_string(i), verdict));
      result.signature = signature;
      if (verdict == Verdict::kCandidateFailed)
        result.failure = {Role::kCandidate, Stage::kBuild, Stage::kBuild};
    }
  }
};

TEST_F(ManyFailures, TheGroupsAndTheNewsAreOnTheFirstScreenAndLeadToTheirResults) {
  Report report = report_with({});
  add(report, "a", 400, Verdict::kCandidateFailed, "did not build: undefined reference to `alpha'");
  add(report, "b", 299, Verdict::kCandidateFailed, "did not build: mesh.h: No such file");
  add(report, "fine", 2300, Verdict::kPass);
  add(report, "z", 1, Verdict::kMismatch);
  for (const std::string name : {"second", "third"}) {
    report.candidates.push_back(name);
    report.toolchains.push_back({name, "cc 1.0", std::string(900, 'x')});
  }
  const Json answer = act_on(render_html(report, passing_history(report)), R"js(
      const seen = { counts: texts(".groups .count"), news: texts("#news .failed a").slice(0, 5),
                     high: $("#news .failed a").getBoundingClientRect().bottom < 700 };
      type("mesh.h");
      seen.typed = $("#shown").textContent;
      shown(".groups .signature")[1].click();
      seen.clicked = [$("#shown").textContent, shown(".of-group").length];
      return seen;)js");
  EXPECT_EQ(answer, Json::parse(R"({"counts": ["1", "400", "299"],
      "news": ["z0 [clang]", "a0 [clang]", "a1 [clang]", "a2 [clang]", "and 397 more"], "high": true,
      "typed": "299 of 3000", "clicked": ["400 of 3000", 1]})"));
}

TEST_F(ManyFailures, AnAddressWithATagThatIsGoneStillShowsItsResult) {
  Report report = report_with({});
  add(report, "fine", 300, Verdict::kPass);
  EXPECT_EQ(act_on(render_html(report, {}), R"js(
      const top = shown(".detail")[0].getBoundingClientRect().top;
      return [texts("#notice"), top > 0 && top < innerHeight];)js",
                   "#result=fine250:default:clang&tags=newly-slower"),
            Json::parse("[[], true]"));
}

TEST_F(ManyFailures, ARowShowsOneDetailBackClosesItAndTheKeyboardSkipsWhatIsFiltered) {
  const Report report = sample_report();
  const Json answer = act_on(render_html(report, sample_history(report)), R"js(
      type('"nn"');
      cell("nn", "clang").click();
      cell("nn", "fast-math").click();
      const seen = { open: texts(".detail h3") };
      const command = shown(".detail code").at(-1);
      command.focus();
      seen.selected = getSelection().toString() === command.textContent;
      await back();
      await back();
      seen.back = [texts(".detail h3"), $("#search").value];
      type('"nn" mismatch');
      seen.stops = shown(".cell").map((one) => one.tabIndex);
      return seen;)js");
  EXPECT_EQ(
      answer,
      Json::parse(
          R"({"open": ["nn [fast-math]"], "selected": true, "back": [[], "\"nn\""], "stops": [-1, 0]})"));
}

TEST_F(ManyFailures, TheChartLeavesOutARunByDayAndAnOldFallKeepsItsTrend) {
  Report report = report_with({});
  add(report, "fine", 3000, Verdict::kPass);
  for (Result& result : report.results) result.steps.assign(20, {std::string(150, 's'), "why"});
  report.results.back().timing = sample_timing(0.5);
  std::vector<Timeline> history = passing_history(report);
  for (Timeline& timeline : history) {
    PastResult night = timeline.runs[0];
    night.run = "night";
    if (night.estimate) night.estimate = sample_estimate(0.5);
    timeline.runs.insert(timeline.runs.begin() + 1, night);
  }
  history[0].runs.insert(history[0].runs.begin() + 2, {.run = "day"});
  const Json answer = act_on(render_html(report, history), R"js(
      return [document.querySelectorAll("header rect").length, shown(".detail p.fall").length,
              shown(".detail svg text").map((label) => label.textContent).find((text) => text.includes("hardware"))];)js",
                             "#result=fine2999:default:clang");
  EXPECT_EQ(answer,
            Json::parse(R"([3, 1, "2.00x slower to 1.00x on this hardware; dashed at 1x"])"));
}

TEST_F(ManyFailures, FieldsAreToldApartAndNoLabelOverprintsAtAPhonesWidth) {
  Report report = sample_report();
  Result& result = report.results.emplace_back(sample_result("hdf5", Verdict::kMismatch));
  result.log = "\x1b[1;31merror\x1b[m";
  for (const auto& [ending, error] : {std::pair("u", 2.433), std::pair("v", 5.2e5)}) {
    result.current->fields.push_back({.output = "out.h5",
                                      .name = "/" + std::string(70, 'g') + ending,
                                      .numbers = {.differing = 1, .max_rel = error},
                                      .profile = result.current->profile});
  }
  const Json answer = act_on(render_html(report, sample_history(report)), R"js(
      $("main").style.width = "360px";
      [...document.styleSheets[0].cssRules].find((rule) => rule.media?.mediaText.includes("max-width")).media.mediaText = "all";
      const seen = { overprinted: [], plots: 0 };
      for (const one of shown(".cell")) {
        one.click();
        for (const plot of shown(".detail svg")) {
          const labels = [...plot.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
          seen.plots += labels.length > 1;
          labels.forEach(([text, a], i) => labels.slice(0, i).forEach(([, b]) => {
            if (a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 10) seen.overprinted.push(text);
          }));
        }
        one.click();
      }
      cell("hdf5", "clang").click();
      const column = (n) => texts(`.detail table td:nth-child(${n})`);
      return [seen.overprinted, seen.plots > 10, new Set(column(1).slice(0, 2)).size, column(5).slice(0, 2), texts(".detail pre")];)js");
  EXPECT_EQ(answer, Json::parse(R"([[], true, 2, ["2.4", "5.2e+05"], ["error"]])"));
}

}  // namespace
}  // namespace assay::testing
