#include <gmock/gmock.h>

#include "browser/chromium.h"
#include "report/html/html.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Page : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_CHROMIUM(); }

  static Json act(const std::string& script, const std::string& fragment = "",
                  const Report& report = sample_report()) {
    return act_on(render_html(report, sample_history(report)), script, fragment);
  }
};

// Without this, the other tests would pass if Chromium stopped logging its console.
TEST_F(Page, AnErrorInAScriptIsNoticed) {
  EXPECT_THAT(visit_page("<body></body>", "missing();").console,
              ::testing::Contains(HasSubstr("ReferenceError")));
}

TEST_F(Page, TheFilterNarrowsByWordsAndByTags) {
  const Json answer = act(R"js(
      const rows = () => shown(".row > strong").map((name) => name.textContent).join();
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
  EXPECT_EQ(answer, Json::parse(R"({"verdicts": 13, "words": "hotspot/check", "count": "2 of 26",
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
  EXPECT_EQ(
      answer,
      Json::parse(
          R"({"before": 0, "mark": "323.829", "plots": 3, "address": "#result=nn:default:fast-math", "after": 0})"));
}

TEST_F(Page, TheAddressAndTheNewsLeadToAResultThroughAnyFilter) {
  const Json answer = act(R"js(
      const titles = () => shown(".detail h3").map((title) => title.textContent).join();
      const first = titles();
      $('[data-tag="skipped"]').click();
      $("#news .passed a").click();
      return [first, titles()];)js",
                          "#result=hotspot:check:clang");
  EXPECT_EQ(answer, Json::array({"hotspot/check [clang]", "hotspot/check [clang],bfs [clang]"}));
}

TEST_F(Page, WhatAProgramPrintedIsStillTextOnceOpened) {
  const Json answer = act(R"($(".cell").click(); return [$("blink"), $("ins mark").textContent];)",
                          "", report_saying(kHostileText));
  EXPECT_EQ(answer, Json::array({nullptr, printable(kHostileText)}));
}

TEST_F(Page, TheFilterLivesInTheAddressAndQuotesMatchAWholeName) {
  const Json answer = act(R"js(
      const seen = { loaded: texts(".row > strong"), box: $("#search").value };
      $('[data-tag="pass"]').click();
      type("nn");
      seen.loose = texts(".row > strong").length;
      type('"nn" "clang"');
      seen.exact = [texts(".row > strong"), $("#shown").textContent, location.hash];
      type("");
      seen.cleared = location.hash;
      return seen;)js",
                          "#filter=%22nn%2Fbench%22&tags=pass");
  EXPECT_EQ(answer, Json::parse(R"({"loaded": ["nn/bench"], "box": "\"nn/bench\"", "loose": 3,
      "exact": [["nn", "nn/bench"], "2 of 26", "#filter=%22nn%22%20%22clang%22"], "cleared": ""})"));
}

TEST_F(Page, BackAndTheFocusFollowALink) {
  const Json answer = act(R"js(
      type("bfs");
      const link = $("#news .failed a");
      link.click();
      const state = () => [texts(".detail h3"), $("#search").value, location.hash];
      const there = [...state(), document.activeElement === cell("nn", "fast-math")];
      await back();
      return [there, [...state(), document.activeElement === link]];)js");
  EXPECT_EQ(answer, Json::parse(R"([[["nn [fast-math]"], "", "#result=nn:default:fast-math", true],
                                    [[], "bfs", "#filter=bfs", true]])"));
}

TEST_F(Page, ASharedAddressOpensTheSameResultOrSaysThatItCannot) {
  Report report = sample_report();
  report.results.insert(report.results.begin(),
                        sample_result("a new rule (é) 50%", Verdict::kPass));
  const std::string script = R"js(
      return [texts(".detail h3"), texts("#notice"), document.activeElement.matches(".cell, #notice")];)js";
  EXPECT_EQ(act(script, "#result=b%2Btree:default:clang", report),
            Json::parse(R"([["b+tree [clang]"], [], true])"));
  EXPECT_EQ(act(script, "#result=a%20new%20rule%20(é)%2050%25%3Adefault%3Aclang", report)[0],
            Json::array({"a new rule (é) 50% [clang]"}));
  EXPECT_EQ(act(script, "#result=gone:default:clang"),
            Json::parse(R"([[], ["This run has no result “gone, default, clang”."], true])"));
  EXPECT_THAT(act(script, "#r7")[1].dump(), HasSubstr("older page"));
}

TEST_F(Page, AMismatchComesFirstAndDriftHasACardOfItsOwn) {
  Report report = report_with({});
  report.candidates = {"a", "b", "c"};
  for (const char* name : {"drift1", "drift2", "drift3", "wrong"}) {
    for (const std::string& candidate : report.candidates) {
      const Verdict verdict = name[0] == 'd'     ? Verdict::kBaselineDrift
                              : candidate == "c" ? Verdict::kMismatch
                                                 : Verdict::kPass;
      report.results.emplace_back(sample_result(name, verdict)).candidate = candidate;
    }
  }
  const Json answer =
      act_on(render_html(report, passing_history(report)),
             R"(return [texts("h1"), texts(".since"), texts(".card h3"), texts(".card a")];)");
  EXPECT_EQ(answer, Json::parse(R"([["1 of 12 results failed, and 9 drifted"],
      ["Compared with run r11 of 2026-03-11 02:00 UTC, commit 3f9c2d1e07ab."],
      ["1 newly failing", "9 newly drifting", "0 newly slower", "0 fixed"],
      ["wrong [c]", "drift1 [3 candidates]", "drift2 [3 candidates]", "drift3 [3 candidates]"]])"));
}

TEST_F(Page, AmongThousandsTheUrgentKeepTheirDetail) {
  Report report = report_of_failures(700);
  for (int i = 0; i < 2300; ++i) {
    report.results.emplace_back(sample_result(fmt::format("timed{:04}", i), Verdict::kPass))
        .timing = sample_timing(i < 2290 ? 1 : 0.8);
  }
  const Json answer = act_on(render_html(report, passing_history(report)), R"js(
      const having = (tag, part) => [...document.querySelectorAll(".row")].filter((row) =>
          row.querySelector("." + tag) && row.querySelector("noscript").textContent.includes(part)).length;
      const seen = [having("newly-failing", "reproduce clang"), having("newly-slower", "Fell in run r12")];
      $("#news .drifted p a").click();
      return [...seen, $("#shown").textContent];)js");
  EXPECT_EQ(answer, Json::parse(R"([700, 10, "10 of 3000"])"));
}

TEST_F(Page, LongNamesAreShownWhole) {
  Report report = report_with({});
  const std::string stem(150, 'x');
  report.candidates = {stem + "-O2", stem + "-O3"};
  for (const std::string& candidate : report.candidates) {
    Result& result = report.results.emplace_back(sample_result(stem + stem + "1", Verdict::kPass));
    result.candidate = candidate;
    result.timing = sample_timing(1.1);
  }
  const Json answer = act(R"js(
      const names = shown(".head span, .row > strong, .panel h3, .plot-rows span:has(a)").slice(1);
      return [names.map((e) => e.textContent.slice(-3)), names.some((e) => e.scrollWidth > e.clientWidth + 1),
              document.documentElement.scrollWidth > innerWidth];)js",
                          "", report);
  EXPECT_EQ(answer,
            Json::parse(R"([["-O2", "-O3", "xx1", "-O2", "xx1", "-O3", "xx1"], false, false])"));
}

TEST_F(Page, ALinkedResultIsNotUnderATallRowOfTitles) {
  Report report = report_with({});
  report.candidates = {std::string(150, 'x'), std::string(150, 'y')};
  for (int i = 100; i < 200; ++i) {
    for (const std::string& candidate : report.candidates) {
      report.results.push_back(sample_result(std::to_string(i), Verdict::kMismatch));
      report.results.back().candidate = candidate;
    }
  }
  const Json answer = act(R"js(
      const head = $(".head").getBoundingClientRect();
      return [head.height > 50, document.activeElement.getBoundingClientRect().top >= head.bottom - 1];)js",
                          "#result=150:default:" + report.candidates[0], report);
  EXPECT_EQ(answer, Json::parse("[true, true]"));
}

TEST_F(Page, AGpuResultShowsItsKernelsAndTheRunInWhichItsSpeedupFell) {
  const Json answer = act(R"js(
      return [texts(".detail tr:nth-child(2) td"), texts("svg text.fall"), texts("p.fall")];)js",
                          "#result=srad_v2:bench:clang");
  EXPECT_EQ(answer[0][0], "diffuse(float*, int)");
  EXPECT_EQ(answer[0][5], "changed");
  EXPECT_EQ(answer[0][6], "1.11x slower [1.10, 1.12]");
  EXPECT_EQ(answer[1], Json::array({"3f9c2d1e07ab ▼"}));
  EXPECT_THAT(
      answer[2].dump(),
      HasSubstr("Fell in run r12 of 2026-03-12 02:00 UTC, commit 3f9c2d1e07ab: 1.02x faster "
                "-> 1.06x slower"));
}

TEST_F(Page, AResultThatBrokeTheSlowdownLimitIsNotCountedAmongThePasses) {
  Report report =
      report_with({sample_result("fine", Verdict::kPass), sample_result("slow", Verdict::kPass)});
  report.results[1].status = kStatusFailed;
  report.results[1].is_too_slow = true;
  const Json answer =
      act(R"js(return [texts(".cell .badge.failed"), texts(".chips :is(.failed, .passed)")];)js",
          "", report);
  EXPECT_EQ(answer, Json::parse(R"([["too-slow"], ["too-slow 1", "pass 1"]])"));
}

}  // namespace
}  // namespace assay::testing
