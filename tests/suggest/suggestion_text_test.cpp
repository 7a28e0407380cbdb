#include "suggest/suggestion_text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/yaml_tree.h"

namespace assay {
namespace {

using ::testing::HasSubstr;

TEST(SuggestionYaml, IsAlwaysARuleFile) {
  EXPECT_EQ(suggestion_yaml(Suggestion()), "normalize: []\n");
  const std::string pattern = R"(^it's: (\S+) #)";
  const std::string steps = suggestion_yaml(
      {.steps = {{{.kind = StepKind::kMask, .pattern = pattern}}}, .timer = Timer{pattern}});
  const std::string refusal = suggestion_yaml(
      {.unexplained = {{"out\nrun: x", 3, "sum 1", "sum 2"}}, .unexplained_count = 4});
  Mistakes mistakes;
  const auto list = parse_yaml(steps, "", mistakes)->entries.at(0).value;
  EXPECT_EQ(list->items.at(0)->entries.at(0).value->text, pattern);
  EXPECT_THAT(steps, HasSubstr("# timer: {match: "));
  EXPECT_EQ(parse_yaml(refusal, "", mistakes)->entries.size(), 1U);
  EXPECT_THAT(refusal, HasSubstr("and 3 more"));
  EXPECT_TRUE(mistakes.empty());
}

}  // namespace
}  // namespace assay
