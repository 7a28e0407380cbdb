#include "base/yaml_tree.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/text.h"

namespace assay {
namespace {

std::string outline_of(const YamlNode& node) {
  std::vector<std::string> parts;
  for (const auto& item : node.items) parts.push_back(outline_of(*item));
  for (const auto& entry : node.entries)
    parts.push_back(entry.key + "=" + outline_of(*entry.value));
  if (node.kind == YamlNode::Kind::kList) return "[" + join(parts, " ") + "]";
  return node.kind == YamlNode::Kind::kMap ? "{" + join(parts, " ") + "}" : node.text;
}

// The tree in short, or its mistakes.
std::string yaml_outline(const std::string& text) {
  Mistakes mistakes;
  const auto root = parse_yaml(text, "f", mistakes);
  try {
    mistakes.throw_if_any();
  } catch (const Error& error) {
    return error.what();
  }
  return outline_of(*root);
}

void expect_yaml_refused(const std::string& text, const std::string& start) {
  EXPECT_THAT(yaml_outline(text), ::testing::StartsWith(start)) << one_line(text);
}

std::string times(size_t count, std::string_view text) {
  return replace_all(std::string(count, 'x'), "x", text);
}

TEST(YamlTree, ScalarsStayAsWritten) {
  EXPECT_EQ(yaml_outline("a: 010\nb: no\nc: null\nd:\nnull_e: ~\n"),
            "{a=010 b=no c=null d= null_e=~}");
}

TEST(YamlTree, ReadsFilesAsPeopleSaveThem) {
  using namespace std::string_literals;
  for (const std::string& text :
       {"a: µ\r\n"s, "\ufeffa: µ"s, "\ufeff\ufeffa: µ"s, "a: µ # \xb5"s,
        "\xff\xfe\x61\0:\0 \0\xb5\0"s, "---\na: µ\n...\n"s, "a: µ\n---\n"s}) {
    EXPECT_EQ(yaml_outline(text), "{a=µ}");
  }
  EXPECT_EQ(yaml_outline("# nothing\n"), "");
  expect_yaml_refused("a: 1\nb: \xb5s", "f:2: this value is not UTF-8");
}

TEST(YamlTree, OwnKeysOutrankMergedOnesAndEarlierMergesLaterOnes) {
  EXPECT_EQ(yaml_outline("- &x {a: 1, b: 1}\n- &y {b: 2, c: 2}\n- {<<: [*x, *y], a: 3}"),
            "[{a=1 b=1} {b=2 c=2} {a=3 b=1 c=2}]");
  expect_yaml_refused("<<: word", "f:1: '<<' takes");
}

TEST(YamlTree, NothingInTheFileIsSilentlyLost) {
  expect_yaml_refused("a: 1\nb: 2\na: 3\n", "f:3: repeated key 'a'; it is already set on line 1");
  expect_yaml_refused("a: 1\n---\nb: 2\n", "f:3: something follows");
  expect_yaml_refused("{a: 1},", "f:1: something follows");
  expect_yaml_refused("a: 1\n\x04\nb: 2\n", "f:2: holds a Ctrl-D");
  expect_yaml_refused(std::string(10, '\0'), "f:1: holds a NUL");
  expect_yaml_refused("a: ! grep x\n", "f:1: YAML takes a leading '!'");
}

TEST(YamlTree, AnUnclosedQuoteDoesNotSwallowTheKeysAfterIt) {
  expect_yaml_refused("a: 'x\nb: 2\n", "f:1: this quote is not closed");
  expect_yaml_refused("é: 1\na: \"x\nb: y\"\n", "f:2: this quote is not closed");
  expect_yaml_refused("a: &name 'x\nb: 2\n", "f:1: this quote is not closed");
  expect_yaml_refused("a: !!str 'x\nb: 2\n", "f:1: this quote is not closed");
  EXPECT_EQ(yaml_outline("a: 'x\n  y: z'\nb: 'it''s'\n"), "{a=x y: z b=it's}");
  EXPECT_EQ(yaml_outline("a: &name\n'b': 1\n"), "{a= b=1}");
}

TEST(YamlTree, ASyntaxErrorSaysWhatToDo) {
  EXPECT_THAT(yaml_outline("a: \"\\d\""), ::testing::HasSubstr("use single quotes"));
  EXPECT_THAT(yaml_outline("a:\n\tb: 1\n"), ::testing::HasSubstr("tabs"));
  expect_yaml_refused("a: ‘x’", "f:1: these are typographic quotes");
}

TEST(YamlTree, SizeAndDepthAreBounded) {
  expect_yaml_refused(std::string(1'000'001, '#'), "f: larger than the limit of 1 MB");
  for (const char* opening : {"[", "[ ", "{a: ", "- "}) {
    expect_yaml_refused(times(2000, opening), "f:1: nested more than 32 levels");
  }
}

TEST(YamlTree, AliasesCanNeitherLoopNorExplode) {
  expect_yaml_refused("a: &a [*a]", "f:1: this alias refers to itself");
  std::string bomb = "a0: &a0 x\n";
  for (int i = 1; i < 14; ++i)
    bomb += fmt::format("a{0}: &a{0} [{1}]\n", i, times(9, fmt::format("*a{},", i - 1)));
  expect_yaml_refused(bomb, "f:7: more than 100000 values");
  expect_yaml_refused("a: &a " + times(20'000, "x") + "\nb: [" + times(1000, "*a,") + "]",
                      "f:2: more than 100000 values");
}

TEST(YamlTree, AWrittenScalarReadsBackTheSame) {
  std::vector<std::string> texts = {
      "", "null", "a: b", "a #b", "- a", "a\n\nb\n", "'\"\\", "µ\u0085\u00a0\u2028\ufeff😀", "---"};
  for (int code = 0; code < 128; ++code) {
    const std::string c(1, static_cast<char>(code));
    texts.insert(texts.end(), {c, c + "a", "a" + c, "a " + c + " b"});
  }
  for (const std::string& text : texts) {
    EXPECT_EQ(yaml_outline("k: " + yaml_scalar(text)), "{k=" + text + "}");
    EXPECT_EQ(yaml_outline("[" + yaml_scalar(text) + "]"), "[" + text + "]");
  }
  EXPECT_EQ(yaml_scalar("g++ -O2"), "g++ -O2");
}

}  // namespace
}  // namespace assay
