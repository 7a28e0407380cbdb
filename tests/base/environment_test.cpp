#include "base/environment.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(Environment, ExpandsVariablesOnceAndLeavesOtherDollars) {
  const Environment variables = {{"A", "x"}, {"EMPTY", ""}, {"DOLLAR", "$A"}};
  const std::vector<std::pair<std::string, std::string>> table = {
      {"$A/${A}b", "x/xb"},
      {"$$A", "$A"},
      {"$DOLLAR", "$A"},
      {"${EMPTY:-d}${A:-d}${NO:-e}", "dxe"},
      {"${NO:-$A} ${NO:-${EMPTY:-${A}}}.", "x x."},
      {"$1 $(date) ${A $", "$1 $(date) ${A $"}};
  for (const auto& [text, expanded] : table)
    EXPECT_EQ(expand_variables(text, variables).text, expanded);
}

TEST(Environment, SaysWhichVariablesWereUsedAndWhichWereUnset) {
  const Expansion expansion = expand_variables("$A $B ${C:-1} $$D", {{"A", ""}});
  EXPECT_THAT(expansion.used, ::testing::ElementsAre("A", "B", "C"));
  EXPECT_THAT(expansion.unset, ::testing::ElementsAre("B"));
}

TEST(Environment, ALevelSeesTheOneAboveAndNotItself) {
  EXPECT_EQ(with_level({{"A", "-O2"}}, {{"A", "$A -g"}, {"B", "$A"}}),
            (Environment{{"A", "-O2 -g"}, {"B", "-O2"}}));
}

}  // namespace
}  // namespace assay
