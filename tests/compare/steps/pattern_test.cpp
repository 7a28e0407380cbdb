#include "compare/steps/pattern.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <re2/re2.h>

#include <random>

#include "base/error.h"
#include "compare/steps/dead_branches.h"

namespace assay {
namespace {

TEST(Pattern, AProblemNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> table = {
      {"(?=x)", "lookaround"}, {"a(", "bad pattern"}, {"\bword", "backspace"},
      {"a\nb", "line end"},    {"", "empty"},         {"((a{900}){900}){900}", "bad pattern"}};
  for (const auto& [source, cause] : table) {
    EXPECT_THAT(pattern_problem(source).value_or(""), ::testing::HasSubstr(cause));
    EXPECT_THROW(Pattern{source}, Error);
  }
  EXPECT_EQ(pattern_problem(R"(\bword)"), std::nullopt);
}

TEST(Pattern, ForATextMatchesItAndNoOther) {
  const std::string text = "a.b*c+(d)[e]{2}|^$\\?\t\x7fµ";
  const Pattern pattern("^" + pattern_for(text) + "$");
  EXPECT_TRUE(pattern.matches(text));
  EXPECT_FALSE(pattern.matches(replace_all(text, ".", "x")));
}

TEST(Pattern, CommonRulesHaveLiteralsToSearchFor) {
  EXPECT_THAT(Pattern("^timer:").literals(), ::testing::ElementsAre("timer:"));
  EXPECT_THAT(Pattern(R"(Elapsed \d)").literals(), ::testing::ElementsAre("elapsed "));
  EXPECT_THAT(Pattern("user|wall").literals(), ::testing::ElementsAre("user", "wall"));
  EXPECT_THAT(Pattern("user|^$").literals(), ::testing::IsEmpty());
}

TEST(LineFinder, FindsExactlyTheLinesThatMatchOneByOne) {
  const std::vector<std::string> atoms = {
      "a",           "b",        "abc",    "abd",     "K",       "s",           "(?i:k)",
      "(?i:ſ)",      "(?i:ABC)", "\u212a", "µ",       "İ",       "[ab]",        "[^a]",
      "[aµ]",        ".",        R"(\d)",  R"(\b)",   R"(\C)",   "^",           "$",
      "(abc|abd|s)", "(a|)",     "|",      R"(\x1a)", R"(\x01)", R"(\x{d800})", "@"};
  const std::vector<std::string> repeats = {"", "", "", "", "?", "*", "+", "{2}"};
  const std::vector<std::string> pieces = {"a",      "b", "abc", "abd",  "ABC",      "k",       "K",
                                           "s",      "S", "1",   " ",    "@",        "`",       "i",
                                           "\u212a", "ſ", "µ",   "\xb5", "\x1a\x1a", "\x1a\x01"};
  std::mt19937 random(1);
  const auto any_of = [&](const auto& choices) { return choices[random() % choices.size()]; };
  std::string text;
  for (int line = 0; line < 200; ++line) {
    for (auto count = random() % 5; count > 0; --count) text += any_of(pieces);
    text += '\n';
  }
  for (int trial = 0; trial < 1500; ++trial) {
    std::string source;
    for (auto count = 1 + random() % 3; count > 0; --count) {
      source += any_of(atoms);
      source += any_of(repeats);
    }
    if (pattern_problem(source)) continue;
    const Pattern pattern(source);
    std::vector<size_t> matching;
    for (const std::string_view line : split_lines(text)) {
      if (pattern.matches(line)) matching.push_back(line.data() - text.data());
    }
    std::vector<size_t> found;
    LineFinder finder(pattern, text);
    for (auto line = finder.next(0, text.size()); line;
         line = finder.next(line->end, text.size())) {
      found.push_back(line->begin);
    }
    ASSERT_EQ(found, matching) << source;
  }
}

TEST(Pattern, ALongLineHasTheMatchesThatOneSearchAfterAnotherFinds) {
  const std::string numbers = replace_all(std::string(700, 'x'), "x", "1.5 ");
  const std::string line = numbers + "at 2 MS (é) " + numbers + "at 3 ms " + numbers;
  for (const char* source :
       {R"(\d+\.\d+(?:.*us)?)", R"(at.*ms|\d\.\d)", R"((?i)AT[^m]*Ms|1\.5)", R"([|(].*[])]|\d+)",
        R"(\Q(\Eé+\)|[[:digit:]|]+)", R"(\d(?:.*us|\.5)?)"}) {
    const RE2 plain(source);
    std::vector<Span> wanted;
    re2::StringPiece match;
    for (size_t from = 0; plain.Match(line, from, line.size(), RE2::UNANCHORED, &match, 1);) {
      const auto begin = static_cast<size_t>(match.data() - line.data());
      from = begin + match.size();
      wanted.push_back({begin, from});
    }
    EXPECT_TRUE(Pattern(source).captures(line) == wanted) << source;
  }
}

TEST(Pattern, ABranchThatCannotMatchTheRestOfALongLineIsSwitchedOff) {
  const RE2 whole(R"((\d+)(.*ms)?)");
  const std::string line(10'000, '1');
  DeadBranches branches(whole, line);
  for (size_t offset = 0; offset < 100; ++offset) branches.pattern_from(offset);
  EXPECT_FALSE(RE2::FullMatch("1 ms", branches.pattern_from(100)));
  EXPECT_EQ(branches.pattern_from(101).NumberOfCapturingGroups(), 2);
}

}  // namespace
}  // namespace assay
