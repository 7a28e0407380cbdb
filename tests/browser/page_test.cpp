#include <gmock/gmock.h>

#include "browser/chromium.h"
#include "report/html/html.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Page : public Chromium {
 protected:
  Json act(const std::string& script, const std::string& fragment = "",
           const Report& report = sample_report()) const {
    const Visit seen = visit(render_html(report, sample_history(report)), script, fragment);
    EXPECT_THAT(seen.console, ::testing::IsEmpty());
    return seen.answer;
  }
};

// Without this, the other tests would pass if Chromium stopped logging its console.
TEST_F(Page, AnErrorInAScriptIsNoticed) {
  EXPECT_THAT(visit("<body></body>", "missing();").console,
              ::testing::Contains(HasSubstr("ReferenceError")));
}

TEST_F(Page, TheFilterNarrowsByWordsAndByTags) {
  const Json answer = act(R"js(
      const rows = () => shown(".row > strong").map((name) => name.textContent).join();
      const type = (text) => { $("#search").value = text; $("#search").dispatchEvent(new Event("input")); };
      const press = (tag) => $(`[data-tag="${tag}"]`).click();
      const seen = { verdicts: new Set(shown(".cell .badge").map((badge) => badge.textContent)).size };
      type("HOTSPOT drift");
      seen.words = rows();
      seen.count = $("#shown").textContent;
      type("no such thing");
      seen.apology = shown("#nothing").length;
      type("");
      press("mismatch");
      press("slower");
      seen.tags = rows();
      press("mismatch");
      press("slower");
      seen.all = shown(".cell:not(.dim)").length;
      return seen;)js");
  EXPECT_EQ(answer, Json::parse(R"({"verdicts": 12, "words": "hotspot/check", "count": "2 of 26",
                                    "apology": 1, "tags": "nn,srad_v2/bench", "all": 26})"));
}

TEST_F(Page, AResultOpensToItsEvidenceAndClosesAgain) {
  const Json answer = act(R"js(
      const cell = $(".cell .badge.failed").parentNode;
      const seen = { before: shown(".detail").length };
      cell.click();
      seen.mark = shown("ins mark")[0].textContent;
      seen.plots = shown(".detail svg").length;
      seen.address = location.hash;
      cell.click();
      seen.after = shown(".detail").length;
      return seen;)js");
  EXPECT_EQ(answer,
            Json::parse(
                R"({"before": 0, "mark": "323.829", "plots": 3, "address": "#r15", "after": 0})"));
}

TEST_F(Page, TheAddressAndTheNewsLeadToAResultThroughAnyFilter) {
  const Json answer = act(R"js(
      const titles = () => shown(".detail h3").map((title) => title.textContent).join();
      const first = titles();
      $('[data-tag="skipped"]').click();
      $("#news .passed a").click();
      return [first, titles()];)js",
                          "#r8");
  EXPECT_EQ(answer, Json::array({"hotspot/check [clang]", "hotspot/check [clang],bfs [clang]"}));
}

TEST_F(Page, WhatAProgramPrintedIsStillTextOnceOpened) {
  const Json answer = act(R"($(".cell").click(); return [$("blink"), $("ins mark").textContent];)",
                          "", report_saying(kHostileText));
  EXPECT_EQ(answer, Json::array({nullptr, printable(kHostileText)}));
}

}  // namespace
}  // namespace assay::testing
