#include "compare/comparing.h"

namespace assay::testing {
namespace {

const Reading kJson = {.format = Format::kJson};

TEST(JsonFormat, KeyOrderLayoutAndEscapesDoNotCount) {
  EXPECT_EQ(
      compared(R"({"a":[1,{"x":"é","b":null}],"a b":2})",
               "\ufeff{\"a b\": 2,\r\n \"a\": [1, {\"b\": null, \"x\": \"\\u00e9\"}]}", {}, kJson)
          .difference,
      Difference::kNonSemantic);
}

TEST(JsonFormat, DifferentDocumentsNeverAgree) {
  const std::vector<std::string> documents = {R"({"a":{"b":1}})",
                                              R"({"a.b":1})",
                                              R"({"\"a.b\"":1})",
                                              R"({"a":[1]})",
                                              R"({"a":{"0":1}})",
                                              R"({"a":1})",
                                              R"({"a":"1"})",
                                              R"({"a":[[1]]})",
                                              R"({"a":[]})",
                                              R"({"a":{}})",
                                              R"({"a":"{}"})",
                                              R"({"a":null})",
                                              R"({"a":NaN})",
                                              R"({"a":"NaN"})",
                                              R"({"a":true})",
                                              R"({"":1})",
                                              R"({"":{"":1}})",
                                              R"({"a":1,"b":{}})",
                                              "[1]",
                                              "1",
                                              "[]",
                                              "{}",
                                              "[[],1]",
                                              "[1,[]]",
                                              R"({"0":1})",
                                              R"({"a":-Infinity})",
                                              R"({"a":Infinity})"};
  for (const std::string& one : documents) {
    for (const std::string& other : documents)
      EXPECT_EQ(compared(one, other, tolerance(9), kJson).agree, one == other) << one << other;
  }
}

TEST(JsonFormat, NumbersKeepAllTheirDigits) {
  EXPECT_FALSE(
      compared("[123456789012345678901234]", "[123456789012345678901235]", tolerance(0, 1), kJson)
          .agree);
  EXPECT_TRUE(compared("[1.0]", "[1.1]", tolerance(0.1), kJson).agree);
}

TEST(JsonFormat, FieldsAreNamedByTheirPaths) {
  EXPECT_EQ(compared(R"({"c":[{"m.x":1}]})", R"({"c":[{"m.x":2}]})", {}, kJson).first->field,
            "c.0.\"m.x\"");
  EXPECT_EQ(compared("[0,1,2,3,4,5,6,7,8,9,10]", "[0,1,2,3,4,5,6,7,8,9]", {}, kJson).note,
            "the field '10' is missing");
}

TEST(JsonFormat, TheItemsOfAListShareTheirNameScaleAndSign) {
  const Policy policy = with_fields({{.name = "v", .scaled = 1e-6, .any_sign = true}});
  EXPECT_TRUE(compared(R"({"v":[8.0,1.0,0.0]})", R"({"v":[-8.0,-1.0,1e-6]})", policy, kJson).agree);
  EXPECT_FALSE(compared(R"({"v":[8.0,1.0,0.0]})", R"({"v":[-8.0,1.0,0.0]})", policy, kJson).agree);
}

TEST(JsonFormat, AListsNameCoversAllThatLiesUnderIt) {
  const std::string text = R"({"e":[{"parts":[{"sum":2.5}]}],"run":{"p":2.5}})";
  const std::string moved = replace_all(text, "2.5", "2.6");
  const auto hiding = [](const char* one, const char* other) {
    return Reading{Format::kJson, {{StepKind::kDropField, one}, {StepKind::kDropField, other}}};
  };
  EXPECT_TRUE(compared(text, moved, {}, hiding("e", "run.p")).agree);
  EXPECT_TRUE(compared(text, moved, {}, hiding("e.*.parts", "run.p")).agree);
  EXPECT_FALSE(compared(text, moved, {}, hiding("e", "run")).agree);
}

TEST(JsonFormat, AllUnderWhatAnEntryNamesIsNegatedTogether) {
  const auto agree = [](const char* name, const std::string& text, const char* one,
                        const char* other) {
    const auto with = [&](const char* x, const char* y) {
      return replace_all(replace_all(text, "X", x), "Y", y);
    };
    return compared(with("0.6", "0.8"), with(one, other),
                    with_fields({{.name = name, .any_sign = true}}), kJson)
        .agree;
  };
  for (const auto& [name, text] : {std::pair("m*", R"({"m1":{"x":X,"y":Y},"m2":{"x":1.0}})"),
                                   {"m*", R"({"m1":{"re":[X],"im":[Y]},"m2":[1.0]})"},
                                   {"v.*", R"({"v":{"x":X,"y":Y}})"},
                                   {"v", R"({"v":[{"x":X},{"y":Y}]})"},
                                   {"*", R"({"x":X,"y":Y})"}}) {
    EXPECT_TRUE(agree(name, text, "-0.6", "-0.8")) << text;
    EXPECT_FALSE(agree(name, text, "0.6", "-0.8")) << text;
    EXPECT_FALSE(agree(name, text, "-0.6", "0.8")) << text;
  }
}

TEST(JsonFormat, OnlyTheWorstOfManyFieldsAreListed) {
  std::string expected = "[0";
  std::string actual = "[0";
  for (int i = 1; i <= 500; ++i) {
    expected += ",1.0";
    actual += i == 321 ? ",3.0" : ",1.5";
  }
  const Comparison result = compared(expected + "]", actual + "]", tolerance(0.1), kJson);
  EXPECT_EQ(result.fields.size() + result.fields_left_out, 500);
  EXPECT_EQ(result.fields.at(0).name, "321");
}

TEST(JsonFormat, ARefusalNamesTheCause) {
  using ::testing::HasSubstr;
  EXPECT_THAT(refusal_of("{\"a\":1,\n\"b\":}", kJson), HasSubstr("line 2 is not valid JSON"));
  EXPECT_THAT(refusal_of("{\"a\":1}\n{\"a\":2}\n", kJson), HasSubstr("line 2"));
  EXPECT_THAT(refusal_of(R"({"r":{"a":1,"a":2}})", kJson), HasSubstr("'r.a' twice"));
  EXPECT_THAT(refusal_of(std::string(100'000, '['), kJson), HasSubstr("levels deep"));
  EXPECT_THAT(refusal_of(std::string("1\0 2", 4), kJson), HasSubstr("NUL"));
}

}  // namespace
}  // namespace assay::testing
