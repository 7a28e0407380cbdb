#include "report/ci/junit.h"

#include <gmock/gmock.h>

#include <pugixml.hpp>
#include <set>

#include "support/sample_report.h"

namespace assay::testing {
namespace {

pugi::xml_document junit_of(const Report& report) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(render_junit(report).c_str()));
  return document;
}

TEST(Junit, ACaseFailsExactlyWhenItsResultFailsTheRun) {
  const struct {
    Verdict verdict;
    int status;
    const char* element;
  } cases[] = {
      {Verdict::kPass, kStatusOk, "system-out"},
      {Verdict::kPass, kStatusFailed, "failure"},
      {Verdict::kMismatch, kStatusFailed, "failure"},
      {Verdict::kBaselineDrift, kStatusDrift, "failure"},
      {Verdict::kBaselineDrift, kStatusOk, "system-out"},
      {Verdict::kSkipped, kStatusOk, "skipped"},
      {Verdict::kKnownFailure, kStatusOk, "skipped"},
      {Verdict::kSkipped, kStatusTrouble, "error"},
  };
  for (const auto& [verdict, status, element] : cases) {
    Result result = sample_result("nn", verdict);
    result.status = status;
    EXPECT_STREQ(junit_of(report_with({result})).select_node("//testcase/*").node().name(),
                 element);
  }
}

TEST(Junit, CountsAddUpAndNoTwoCasesShareAName) {
  const pugi::xml_document document = junit_of(sample_report());
  for (const char* claim :
       {"count(/testsuites/testsuite) = 2", "/testsuites/@tests = count(//testcase)",
        "/testsuites/@failures = count(//failure)", "sum(//testsuite/@failures) = 12",
        "sum(//testsuite/@skipped) = count(//skipped)"}) {
    EXPECT_TRUE(pugi::xpath_query(claim).evaluate_boolean(document)) << claim;
  }
  std::set<std::pair<std::string, std::string>> names;
  for (const pugi::xpath_node& test : document.select_nodes("//testcase")) {
    names.emplace(test.node().attribute("classname").value(),
                  test.node().attribute("name").value());
  }
  EXPECT_EQ(names.size(), sample_report().results.size());
}

TEST(Junit, WhatAProgramPrintedStaysText) {
  const pugi::xml_document document = junit_of(report_saying(kHostileText));
  EXPECT_FALSE(document.select_node("//blink"));
  EXPECT_THAT(document.select_node("//failure").node().child_value(),
              ::testing::HasSubstr(printable(kHostileText)));
}

TEST(Junit, ThousandsOfFailuresStaySmallAndKeepTheirPins) {
  Report report = report_of_failures(2000);
  report.results.push_back(sample_result("zz", Verdict::kKnownFailure));
  const std::string text = render_junit(report);
  EXPECT_LT(text.size(), 5'000'000);
  EXPECT_TRUE(contains(text, "\npinned: reassociation"));
}

}  // namespace
}  // namespace assay::testing
