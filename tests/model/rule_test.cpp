#include "model/rule.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(Rule, AGlobDeclaresNeitherStreamsNorDeeperFiles) {
  const OutputRule all = {.file = "./*"};
  EXPECT_TRUE(all.declares("grid.txt"));
  EXPECT_FALSE(all.declares("stdout"));
  EXPECT_FALSE(all.declares("sub/grid.txt"));
}

TEST(Rule, AStepAppliesToTheTextOutputsThatItsInNames) {
  CheckSpec mode;
  mode.outputs = {{.file = kStdout},
                  {.file = "*.txt"},
                  {.file = "log-*", .as = "log"},
                  {.file = "a.bin", .format = Format::kFloat32}};
  mode.normalize = {
      {.pattern = "all"}, {.pattern = "txt", .in = "*.txt"}, {.pattern = "log", .in = "log-*"}};
  const auto patterns_for = [&](const std::string& output) {
    std::string patterns;
    for (const Step& step : mode.steps_for(output)) patterns += step.pattern + " ";
    return patterns;
  };
  EXPECT_EQ(patterns_for("stdout"), "all ");
  EXPECT_EQ(patterns_for("a.txt"), "all txt ");
  EXPECT_EQ(patterns_for("log"), "all log ");
  EXPECT_EQ(patterns_for("a.bin"), "");
}

TEST(Rule, APinCoversOnlyTheCandidatesThatItNames) {
  Mode mode;
  mode.pins = {{.candidates = {"fast"}}, {.why = "all"}};
  EXPECT_EQ(mode.pins_for("fast").size(), 2U);
  EXPECT_EQ(mode.pins_for("other").at(0).why, "all");
}

TEST(Rule, ALauncherStartsTheWholeStrictCommand) {
  EXPECT_THAT(arguments_of({.script = "a | b"}, Command{.words = {"srun"}}),
              ::testing::ElementsAre("srun", "bash", "-eu", "-o", "pipefail", "-c", "a | b"));
}

}  // namespace
}  // namespace assay
