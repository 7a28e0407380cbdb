#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/json.h"

namespace assay {
namespace {

std::string json_refusal(const std::string& text) {
  try {
    return "accepted " + parse_json(text, {"f", 10}).dump();
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(JsonText, AnErrorNamesTheLineInTheFile) {
  EXPECT_THAT(json_refusal("{\n\"a\": oops\n}"), ::testing::StartsWith("f:11: not valid JSON"));
  EXPECT_THAT(json_refusal("[1e999]"), ::testing::StartsWith("f:10: not valid JSON"));
  EXPECT_THAT(json_refusal(""), ::testing::StartsWith("f:10: not valid JSON"));
}

TEST(JsonText, NothingHidesBehindANul) {
  EXPECT_THAT(json_refusal(std::string("{}\0{}", 5)), ::testing::HasSubstr("NUL"));
}

TEST(JsonText, DepthIsBoundedButBracketsInStringsAreFree) {
  const std::string brackets(100'000, '[');
  EXPECT_EQ(json_refusal("[\"\\\\\"," + brackets), "f:10: nested more than 64 levels deep");
  EXPECT_EQ(parse_json("\ufeff\"\\\"" + brackets + "\"\r\n", {"f"}), "\"" + brackets);
}

TEST(JsonText, BytesThatAreNotUtf8AreReplaced) { EXPECT_EQ(json_text("a\xff"), "\"a\ufffd\"\n"); }

}  // namespace
}  // namespace assay
