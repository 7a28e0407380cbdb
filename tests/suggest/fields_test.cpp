#include "suggest/fields.h"

#include <gmock/gmock.h>

namespace assay {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// All are files of the glob `*`.
std::vector<std::string> dropped_of(Format format, std::vector<OutputSamples> outputs) {
  for (OutputSamples& output : outputs) output.declared_as = "*";
  std::vector<std::string> patterns;
  for (const SuggestedStep& suggested :
       suggest_dropped_fields(outputs, {.outputs = {{.file = "*", .format = format}}}))
    patterns.push_back(suggested.step.pattern);
  return patterns;
}

TEST(SuggestFields, DropsAColumnOfTimesAndNoResult) {
  EXPECT_THAT(
      dropped_of(Format::kCsv, {{"a",
                                 {"time,energy,elapsed [s]\n0.1,2.5,0.31\n0.2,2.6,0.62\n",
                                  "time,energy,elapsed [s]\n0.1,2.5,0.33\n0.2,2.7,0.62\n"}}}),
      ElementsAre("elapsed [s]"));
}

TEST(SuggestFields, OneStepServesAllTheItemsOfAList) {
  EXPECT_THAT(
      dropped_of(
          Format::kJson,
          {{"a",
            {R"({"hostname": "n1", "runs": [{"took": "3 ms", "n": 1}, {"took": "4 ms"}]})",
             R"({"hostname": "n1", "runs": [{"took": "5 ms", "n": 1}, {"took": "6 ms"}]})"}}}),
      ElementsAre("hostname", "runs.*.took"));
  EXPECT_THAT(dropped_of(Format::kJson, {{"a",
                                          {R"([{"time": 1.5, "parts": [{"time": 0.5}]}])",
                                           R"([{"time": 1.7, "parts": [{"time": 0.6}]}])"}}}),
              ElementsAre("*.time"));
}

TEST(SuggestFields, KeepsAFieldThatHoldsMoreThanNoise) {
  EXPECT_THAT(
      dropped_of(
          Format::kJson,
          {{"a", {R"({"log": "converged, took 3 ms"})", R"({"log": "converged, took 4 ms"})"}}}),
      IsEmpty());
}

TEST(SuggestFields, DropsADatedHistoryOnlyIfItIsAnAttributeWithNoResult) {
  const auto dropped = [](const char* group, const char* entry) {
    const auto on = [&](const char* date) {
      return fmt::format(R"({{"{0}": {{"history": "{1}: {2}\n{1}: prepare"}}}})", group, date,
                         entry);
    };
    OutputSamples samples = {"a", {on("Fri Dec  5 06:54:33 2031"), on("Fri Dec  5 06:54:35 2031")}};
    samples.faked.fill(on("Wed Feb  4 05:06:07 2009"));
    samples.faked[kOtherDay] = on("Sat Oct 21 19:38:49 2017");
    return dropped_of(Format::kJson, {samples});
  };
  EXPECT_THAT(dropped("attributes", "ncwa -a time temp.nc"), ElementsAre("attributes.history"));
  for (const char* result : {"residual = 0.25", "drag = 0.30", "lift: 1.5", "PASSED", "converged"})
    EXPECT_THAT(dropped("attributes", result), IsEmpty()) << result;
  EXPECT_THAT(dropped("solver", "converged"), IsEmpty());
}

TEST(SuggestFields, RefusesAStepThatWouldReachAResult) {
  EXPECT_THAT(dropped_of(Format::kJson, {{"a",
                                          {R"([{"time": 1.5, "shock": {"time": 2.71828}}])",
                                           R"([{"time": 1.7, "shock": {"time": 2.71828}}])"}}}),
              IsEmpty());
  const OutputSamples moving = {"a", {"n,time\n1,1.5\n", "n,time\n1,1.7\n"}};
  const OutputSamples still = {"b", {"n,time\n1,2.5\n", "n,time\n1,2.5\n"}};
  EXPECT_THAT(dropped_of(Format::kCsv, {moving, moving}), ElementsAre("time"));
  EXPECT_THAT(dropped_of(Format::kCsv, {moving, still}), IsEmpty());
  EXPECT_THAT(dropped_of(Format::kCsv, {moving, {"too large"}}), IsEmpty());
}

}  // namespace
}  // namespace assay
