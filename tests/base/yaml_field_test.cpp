#include "base/yaml_field.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

namespace assay {
namespace {

std::string complaint_about(const std::string& value,
                            const std::function<void(const YamlField&)>& read) {
  Mistakes mistakes;
  read(YamlField::parse("\nk: " + value, "f", mistakes).value().find("k").value());
  try {
    mistakes.throw_if_any();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(YamlField, ReadsValuesOfTheRightType) {
  Mistakes mistakes;
  const YamlField file =
      YamlField::parse("{n: +1e-3, i: 010, f: Yes, one: a, many: [a, b], none: }", "f", mistakes)
          .value();
  EXPECT_EQ(file.find("n")->number(), 1e-3);
  EXPECT_EQ(file.find("i")->integer(0), 10);
  EXPECT_TRUE(file.find("f")->flag());
  EXPECT_THAT(file.find("one")->texts(), ::testing::ElementsAre("a"));
  EXPECT_THAT(file.find("many")->texts(), ::testing::ElementsAre("a", "b"));
  EXPECT_THAT(file.find("none")->texts(), ::testing::IsEmpty());
  EXPECT_TRUE(mistakes.empty());
}

TEST(YamlField, AValueOfTheWrongTypeIsAMistakeAtItsLine) {
  const auto at_its_line = ::testing::StartsWith("f:2: 'k' ");
  for (const char* value : {"-1", "nan", "inf", "1e999", "0,001", "1%", "+-0", "[1]", ""}) {
    EXPECT_THAT(complaint_about(value, &YamlField::number), at_its_line) << value;
  }
  for (const char* value : {"0", "1.5", "99999999999999999999", "{}"}) {
    EXPECT_THAT(complaint_about(value, [](const YamlField& f) { f.integer(1); }), at_its_line)
        << value;
  }
  EXPECT_THAT(complaint_about("maybe", &YamlField::flag), at_its_line);
  EXPECT_THAT(complaint_about("# comment", &YamlField::text), at_its_line);
  EXPECT_THAT(complaint_about("\"a\\0\"", &YamlField::text), at_its_line);
  EXPECT_THAT(complaint_about("word", &YamlField::entries), at_its_line);
}

TEST(YamlField, AnUnknownKeyComesWithItsLikelyCause) {
  const auto check = [](const YamlField& field) { field.allow_keys({"rel", "abs"}); };
  EXPECT_EQ(complaint_about("{rle: 1}", check), "f:2: unknown key 'rle'; did you mean 'rel'?");
  EXPECT_THAT(complaint_about("{rel: 0,001}", check), ::testing::HasSubstr("decimal mark"));
  EXPECT_THAT(complaint_about("{rel:1}", check), ::testing::HasSubstr("space after the colon"));
}

}  // namespace
}  // namespace assay
