#include "rules/rule_editor.h"

#include <gmock/gmock.h>

#include "base/json.h"
#include "base/yaml_tree.h"
#include "rules/steps_yaml.h"

namespace assay {
namespace {

using ::testing::HasSubstr;

std::string with_one_step(const std::string& rule, const std::optional<std::string>& mode = {}) {
  return with_steps_under(
      rule, "a.yaml", mode ? std::vector<std::string>{"modes", *mode} : std::vector<std::string>{},
      {{.pattern = "^t", .why = "time"}});
}

TEST(RuleEditor, KeepsCommentsAndLayout) {
  const std::string step = "  - drop: '^t'\n    why: time\n";
  const std::string flow = "{drop: '^t', why: time}";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"# top\nrun: a  # side\n", "# top\nrun: a  # side\nnormalize:\n" + step},
      {"run: a", "run: a\nnormalize:\n" + step},
      {"", "normalize:\n" + step},
      {"run: |\n  a\n  # shell\n", "run: |\n  a\n  # shell\nnormalize:\n" + step},
      {"---\nrun: a\n...\n", "---\nrun: a\nnormalize:\n" + step + "...\n"},
      {"normalize:\n  - drop: x\n\n# next\nrun: a\n",
       "normalize:\n  - drop: x\n" + step + "\n# next\nrun: a\n"},
      {"normalize:\n- drop: x\nrun: a\n",
       "normalize:\n- drop: x\n- drop: '^t'\n  why: time\nrun: a\n"},
      {"normalize: []  # none\nrun: a\n", "normalize:  # none\n" + step + "run: a\n"},
      {"normalize:\nrun: a\n", "normalize:\n" + step + "run: a\n"},
      {"normalize: [{drop: '[x]]'}]\n", "normalize: [{drop: '[x]]'}, " + flow + "]\n"},
      {"normalize: [\n  {drop: x},  # ]\n]\n", "normalize: [\n  {drop: x}, " + flow + "  # ]\n]\n"},
      {"{run: a}\n", "{run: a, normalize: [" + flow + "]}\n"},
      {"{\n \"run\": \"a}\"\n}",
       "{\n \"run\": \"a}\", \"normalize\": [{\"drop\": \"^t\", \"why\": \"time\"}]\n}"},
      {R"({"outputs": ["a"], "normalize": []})",
       R"({"outputs": ["a"], "normalize": [{"drop": "^t", "why": "time"}]})"},
  };
  for (const auto& [before, after] : cases) EXPECT_EQ(with_one_step(before), after);
}

TEST(RuleEditor, MakesAListOfAnItemThatStandsAlone) {
  const std::pair<const char*, const char*> cases[] = {
      {"pins:\n  why: a  # old\n  stage: run\n\nrun: x\n",
       "pins:\n  - why: a  # old\n    stage: run\n  - why: b\n\nrun: x\n"},
      {"pins: {why: 'a}'}  # old\n", "pins: [{why: 'a}'}, {why: b}]  # old\n"},
      {"x: &p {why: a}\npins: *p\n", "x: &p {why: a}\npins: [*p, {why: b}]\n"},
      {"pins:\r\n  why: a\r\n", "pins:\r\n  - why: a\r\n  - why: b\r\n"}};
  for (const auto& [before, after] : cases)
    EXPECT_EQ(with_additions(before, "a.yaml", Json::parse(R"({"pins": [{"why": "b"}]})")), after);
}

TEST(RuleEditor, WritesIntoOneMode) {
  EXPECT_EQ(with_one_step("modes:\n  a:\n    run: x\n  b:\n    run: y\n", "a"),
            "modes:\n  a:\n    run: x\n    normalize:\n      - drop: '^t'\n        why: time\n"
            "  b:\n    run: y\n");
  EXPECT_EQ(with_one_step("modes: {a: {run: x}, b: {}}\n", "b"),
            "modes: {a: {run: x}, b: {normalize: [{drop: '^t', why: time}]}}\n");
  EXPECT_EQ(with_one_step("run: x\nmodes:\n  a:\n  b:\n", "a"),
            "run: x\nmodes:\n  a:\n    normalize:\n      - drop: '^t'\n        why: time\n  b:\n");
}

TEST(RuleEditor, KeepsLineEndsAndEncoding) {
  const std::string before = "run: a\r\n";
  const std::string after = "run: a\r\nnormalize:\r\n  - drop: '^t'\r\n    why: time\r\n";
  const auto utf16 = [](const std::string& text) {
    std::string bytes = {'\xff', '\xfe', '#', 0, '\x3d', '\xd8', 0, '\xde', '\n', 0};
    for (const char c : text) bytes += {c, 0};
    return bytes;
  };
  EXPECT_EQ(with_one_step("\xef\xbb\xbf" + before), "\xef\xbb\xbf" + after);
  EXPECT_EQ(with_one_step("# caf\xe9\r\n" + before), "# caf\xe9\r\n" + after);
  EXPECT_EQ(with_one_step(utf16(before)), utf16(after));
}

TEST(RuleEditor, RefusesToChangeAListThatIsShared) {
  const std::string rule = "modes:\n  a:\n    normalize: &s [{drop: x}]\n  b:\n    normalize: *s\n";
  EXPECT_THROW(with_one_step(rule, "a"), Error);
  EXPECT_THROW(with_one_step(rule, "b"), Error);
  EXPECT_THROW(with_one_step("run: [\n"), Error);
}

TEST(RuleEditor, AddsTheKeysOfACase) {
  const auto with_case = [](const std::string& rule) {
    return with_steps_under(rule, "a.yaml", {"cases", "b"}, {{.pattern = "^t"}});
  };
  const std::string added = "  b:\n    normalize:\n      - drop: '^t'\n";
  EXPECT_EQ(with_case("run: x\n"), "run: x\ncases:\n" + added);
  EXPECT_EQ(with_case("cases:\n  a: {skip: no}\nrun: x\n"),
            "cases:\n  a: {skip: no}\n" + added + "run: x\n");
  EXPECT_EQ(with_case("{run: x}"), "{run: x, cases: {b: {normalize: [{drop: '^t'}]}}}");
}

TEST(RuleEditor, TheKeyOfACaseMatchesNoOtherCase) {
  const std::set<std::string> all = {"r/_a", "r/_a/b", "r/q*", "r/qq", "r/x", "r/x-1", "r/x/y"};
  const auto key_of = [&](const char* name) { return case_key({.name = name, .rule = "r"}, all); };
  EXPECT_EQ(key_of("r/qq"), "qq");
  EXPECT_EQ(key_of("r/x/y"), "x/y");
  EXPECT_EQ(key_of("r/q*"), "q[*]");
  EXPECT_EQ(key_of("r/x"), "[x]");
  EXPECT_EQ(key_of("r/_a"), "[_]a");
}

}  // namespace
}  // namespace assay
