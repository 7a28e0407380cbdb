#include "compare/steps/normalizer.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "compare/slow_normalizer.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

using namespace std::string_literals;

// "NUMBER:TEXT" for each line that is left, joined by bars.
std::string fed_in_pieces(Normalizer normalizer, std::string_view text, size_t piece) {
  std::vector<std::string> left;
  Lines lines;
  for (size_t at = 0; at <= text.size(); at += piece) {
    normalizer.feed(text.substr(at, piece), at + piece > text.size(), lines);
    for (LineCursor cursor(lines); !cursor.at_end();) {
      const uint64_t number = cursor.number();
      left.push_back(fmt::format("{}:{}", number, shown_line(cursor.take_line())));
    }
  }
  return join(left, "|");
}

std::string normalized(const std::string& text, const std::vector<Step>& steps = {},
                       const std::vector<PrivatePath>& paths = {}) {
  const Normalizer normalizer(steps, paths);
  std::string whole = fed_in_pieces(normalizer, text, text.size() + 1);
  for (const size_t piece : {1, 2, 5}) EXPECT_EQ(fed_in_pieces(normalizer, text, piece), whole);
  return whole;
}

Step mask(const std::string& pattern, const Scope& scope = {}) {
  return {.kind = StepKind::kMask, .pattern = pattern, .scope = scope};
}

TEST(Normalizer, HowAFileWasSavedLeavesNoTrace) {
  for (const std::string& text : {"é\n1\n"s, "é\r\n1\r\n"s, "é\n1"s, "\ufeffé\n1\n"s,
                                  "\xff\xfe\xe9\0\r\0\n\0\x31\0"s, "\xfe\xff\0\xe9\0\n\0\x31"s}) {
    EXPECT_EQ(normalized(text), "1:é|2:1");
  }
}

TEST(Normalizer, ALoneCarriageReturnEndsALineUnlessTheLineIsBinary) {
  EXPECT_EQ(normalized("\na\rb\n\n"), "1:|2:a|3:b|4:");
  EXPECT_EQ(normalized("5%\r99%\rE = 2\r\n", {{.pattern = "%"}}), "3:E = 2");
  EXPECT_EQ(normalized("\r\0\0\0\nx\ry"s), "1:\\x0d\\x00\\x00\\x00|2:x|3:y");
  EXPECT_EQ(normalized(""), "");
}

TEST(Normalizer, ACarriageReturnAtTheEndOfBinaryDataStays) {
  EXPECT_EQ(normalized("\0\1\r"s), "1:\\x00\\x01\\x0d");
  EXPECT_EQ(normalized("\0\1\ntext\r"s), "1:\\x00\\x01|2:text");
}

TEST(Normalizer, TheLongestPrivatePathWinsAndCaseMatters) {
  EXPECT_EQ(normalized("/run/a/x /run/ab/x /RUN/a", {}, {{"/run/a", "A"}, {"/run/ab", "B"}}),
            "1:A/x B/x /RUN/a");
}

TEST(Rename, CountsAnewInEachScopeAndLeavesOneBlankOfPadding) {
  const Step step = {.kind = StepKind::kRename, .pattern = R"(%\d+)", .scope = {"^f", "^end"}};
  EXPECT_EQ(normalized("f\n  %9 =   %10,%9\nend\n%9\nf %10\n", {step}),
            "1:f|2:‹1:1› = ‹1:2›,‹1:1›|3:end|4:%9|5:f ‹1:1›");
}

TEST(Rename, WithoutUntilItsScopeOpensOnceAndTheCountGoesOn) {
  const Step step = {.kind = StepKind::kRename, .pattern = R"(%\d+)", .scope = {.from = "^f"}};
  EXPECT_EQ(normalized("%9\nf %9\nf %10\n", {step}), "1:%9|2:f ‹1:1›|3:f ‹1:2›");
}

TEST(Normalizer, RenamesRemovesAndSortsByAKeyAsTheSlowOneDoes) {
  constexpr std::array kPieces = {"%1", "%2", "%10", " ",    "  ",  "x",
                                  "7",  "\n", "\n",  "open", "shut"};
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): a failure must repeat
  for (int trial = 0; trial < 300; ++trial) {
    std::string text;
    for (int i = 0; i < 60; ++i) text += kPieces[random() % kPieces.size()];
    for (Step step : {Step{StepKind::kRename, R"(%\d+)"}, Step{StepKind::kRemove, R"(%(1|2))"},
                      Step{StepKind::kSort, R"(%(\d+))"}}) {
      if (trial % 2 == 0) step.scope = {"open", "shut"};
      std::vector<std::string> lines;
      for (const slow::Line& line : slow::normalize(text, {.steps = {step}}).lines)
        lines.push_back(fmt::format("{}:{}", line.number, line.text));
      ASSERT_EQ(normalized(text, {step}), join(lines, "|")) << describe(step) << "\n" << text;
    }
  }
}

TEST(Drop, TakesTheLinesFollowingEachMatchEvenPastUntil) {
  EXPECT_EQ(normalized("t\nt\n1\n2\n", {{.pattern = "t", .following = 1}}), "4:2");
  EXPECT_EQ(
      normalized("t end\n1\n2\nt\n", {{.pattern = "t", .following = 1, .scope = {.until = "end"}}}),
      "3:2|4:t");
}

TEST(Drop, SeesNeitherLineEndsNorTheNextLine) {
  EXPECT_EQ(normalized("t 1\r\nt\n2\n", {{.pattern = R"(t\s\d$)"}}), "2:t|3:2");
}

TEST(Drop, MatchesUtf8Latin1AndNulAsCharacters) {
  EXPECT_EQ(normalized("1 µs\n1 \xb5s\n1 ks\n", {{.pattern = "^1 [µm]s$"}}), "3:1 ks");
  EXPECT_EQ(normalized("a\0b\na\0c\n"s, {{.pattern = "^a.b$"}}), "2:a\\x00c");
}

TEST(Keep, RemovesOtherLinesOnlyWithinItsScope) {
  EXPECT_EQ(normalized("a\n[\nr\nb\n]\nc\n",
                       {{.kind = StepKind::kKeep, .pattern = "r", .scope = {R"(\[)", "]"}}}),
            "1:a|3:r|6:c");
}

TEST(Mask, HidesEveryMatchOrGroupWithItsBlanks) {
  EXPECT_EQ(normalized("0xa1 0xb2  n=4", {mask("0x[0-9a-f]+")}), "1:▒▒n=4");
  EXPECT_EQ(normalized("e 1.5 time   9.5 s", {mask(R"(e \S+ time +([\d.]+))")}), "1:e 1.5 time▒s");
  EXPECT_EQ(normalized("a 12.5 b", {mask(R"(((\d+)\.(\d+)))")}), "1:a▒b");
  EXPECT_EQ(normalized("t= s", {mask(R"(t=(\d*))")}), "1:t=▒s");
  EXPECT_EQ(normalized("abc", {mask("x*")}), "1:abc");
}

TEST(Mask, IsOneCharacterToLaterPatternsAndKeepsTheOtherBytes) {
  EXPECT_EQ(normalized("a 123 b\n\xb5 4\x1a\n", {mask(R"(\d+)"), {.pattern = "^a.b$"}}),
            "2:\\xb5▒\\x1a");
}

TEST(Scope, OpensAgainAndIsNotClosedByItsOpeningLine) {
  EXPECT_EQ(normalized("1\n-2\n3\n-4\n5\n-6\n7", {mask(R"(\d)", {"-", "-"})}),
            "1:1|2:-▒|3:▒|4:-▒|5:5|6:-▒|7:▒");
}

TEST(Scope, WithoutFromOpensOnceAtTheTop) {
  EXPECT_EQ(normalized("-1\n2\n-3", {mask(R"(\d)", {.until = "-"})}), "1:-▒|2:2|3:-3");
}

TEST(Sort, KeepsRepeatsAndRawLineNumbers) {
  EXPECT_EQ(normalized("b\na\nb\n", {{.kind = StepKind::kSort}}), "2:a|1:b|3:b");
}

TEST(Sort, OrdersEachOpeningOfItsScopeApart) {
  EXPECT_EQ(normalized("z\n(\nd\nc\n~\ny\n(\nb\na\n",
                       {{.kind = StepKind::kSort, .scope = {R"(\()", "~"}}}),
            "1:z|2:(|4:c|3:d|5:~|6:y|7:(|9:a|8:b");
}

TEST(Normalizer, TellsAnObserverWhatEachStepHid) {
  std::vector<std::string> seen;
  const Normalizer normalizer(
      {{.pattern = "^t", .following = 1}, mask(R"(\d)")}, {}, [&](const Hidden& hidden) {
        seen.push_back(
            fmt::format("{} {} {}", hidden.step, hidden.line,
                        hidden.dropped ? hidden.text : hidden.masked.at(0).of(hidden.text)));
      });
  EXPECT_EQ(fed_in_pieces(normalizer, "t\nx\nid=7\n", 100), "3:id=▒");
  EXPECT_THAT(seen, ::testing::ElementsAre("0 1 t", "0 2 x", "1 3 7"));
}

TEST(Normalizer, TheReturnsAroundAProgressBarLeaveNoBlankLine) {
  EXPECT_EQ(with_returns_as_line_ends("a\n\r10%\r90%\r   \r\nb\r\rc\n\n"),
            "a\n10%\n90%\nb\n\nc\n\n");
}

}  // namespace
}  // namespace assay
