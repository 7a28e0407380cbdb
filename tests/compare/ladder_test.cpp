#include "compare/comparing.h"

namespace assay::testing {
namespace {

using namespace std::string_literals;

const Policy kExactPolicy = {.kind = PolicyKind::kExact};

TEST(Ladder, EachPolicyAcceptsItsRungsAndNoMore) {
  const std::vector<std::tuple<Difference, std::string, int>> rungs = {
      {Difference::kNone, "timer: 1.0\nsum 1.50 ok\n", 0},
      {Difference::kNonSemantic, "timer: 2.0\nsum 1.50 ok\n", 1},
      {Difference::kSpacing, "timer: 1.0\nsum   1.50 ok \n", 2},
      {Difference::kNumeric, "timer: 1.0\nsum 1.5 ok\n", 2},
      {Difference::kText, "timer: 1.0\nsum 1.50 bad\n", 3},
      {Difference::kStructure, "timer: 1.0\nsum 1.50 ok\n\n", 3}};
  for (const auto& [difference, actual, strictest] : rungs) {
    for (const PolicyKind kind :
         {PolicyKind::kExact, PolicyKind::kNormalized, PolicyKind::kTolerance}) {
      const Comparison result =
          compared("timer: 1.0\nsum 1.50 ok\n", actual, {.kind = kind}, dropping("^timer:"));
      EXPECT_EQ(result.difference, difference) << actual;
      EXPECT_EQ(result.agree, static_cast<int>(kind) >= strictest) << actual << name_of(kind);
    }
  }
}

TEST(Ladder, TheWorstDifferenceIsNamedAndTheFirstIsShown) {
  const Comparison result = compared("1.0\nok\n", "2.0\nbad\n");
  EXPECT_EQ(result.difference, Difference::kText);
  EXPECT_EQ(result.first->expected, "1.0");
}

TEST(Ladder, FiguresCoverAllPairsAndLinesAreThoseOfTheRawFiles) {
  const Comparison result = compared("t: 1\n0 100.0\n1 200.0\n2 0.0\n3 4.0\n",
                                     "t: 1\nt: 2\n0 100.001\n1 210.0\n2 0.5\n3 4.0\n",
                                     tolerance(0, 1e-4), dropping("^t:"));
  EXPECT_EQ(result.numbers.differing, 3);
  EXPECT_EQ(result.numbers.failing, 2);
  EXPECT_EQ(result.tokens->expected, 8);
  EXPECT_EQ(result.numbers.max_abs, 10);
  EXPECT_EQ(result.numbers.max_rel, 0.05);
  EXPECT_EQ(result.first->expected_line, 3);
  EXPECT_EQ(result.first->actual_line, 4);
  EXPECT_EQ(result.first->column, 3);
  EXPECT_EQ(result.first->actual, "1 210.0");
}

TEST(Ladder, ASideThatHasEndedHasNoLine) {
  const Comparison result = compared("1\n2\n", "1\n2\n3\n");
  EXPECT_EQ(result.first->expected_line, std::nullopt);
  EXPECT_EQ(result.first->actual_line, 3);
}

TEST(Ladder, NansThatAreWrittenAlikeDoNotDiffer) {
  EXPECT_EQ(compared("1.0 nan", "1.1 nan").numbers.differing, 1);
  EXPECT_EQ(compared("x nan", "x  nan").difference, Difference::kSpacing);
}

TEST(Ladder, AMaskIsOneTokenThatEqualsOnlyAnotherMask) {
  const Reading masking = {.steps = {{.kind = StepKind::kMask, .pattern = "id7"}}};
  for (const std::string printed : {"\x1a\x01", "\x1a", "▒", "\xed\xa0\x80", ""}) {
    EXPECT_FALSE(compared("a id7", "a" + printed, tolerance(1), masking).agree);
  }
  EXPECT_EQ(compared("id7 1.0", "word 1.5", {}, masking).numbers.max_abs, 0.5);
}

TEST(Ladder, TheColumnCountsCharacters) {
  EXPECT_EQ(compared("größe 1", "größe 2").first->column, 7);
  EXPECT_EQ(compared("\xc3\xb6 1 \xb5", "\xc3\xb6 2 \xb5").first->column, 4);
}

TEST(Ladder, ExactShowsTheWholeDecodedLineThatDiffers) {
  const std::string start = "\xff\xfe\n\1\n\0t\0"s;
  const Comparison result = compared(start + "1\0s\0"s, start + "2\0s\0"s, kExactPolicy,
                                     dropping("^t"), {.block_bytes = 5});
  EXPECT_EQ(result.first->expected_line, 2);
  EXPECT_EQ(result.first->expected, "t1s");
  EXPECT_EQ(result.first->actual, "t2s");
}

TEST(Ladder, ExactShowsAByteOrderMarkOrACarriageReturn) {
  EXPECT_EQ(compared("a\n", "\ufeffa\n", kExactPolicy).first->actual, "\\ufeffa");
  EXPECT_EQ(compared("a\n", "a\r\n", kExactPolicy).first->actual, "a\\x0d");
}

TEST(Ladder, ALongLineIsCutAroundTheDifference) {
  const std::string start = replace_all(std::string(100'000, 'x'), "x", "1.25 ");
  const Comparison result = compared(start + "7.0 " + start, start + "7.5 " + start);
  EXPECT_LT(result.first->actual->size(), 200);
  EXPECT_THAT(*result.first->actual, ::testing::HasSubstr(" 7.5 "));
  EXPECT_EQ(result.first->column, 500'001);
}

TEST(Ladder, TheOutputsOfAModeAreJudgedTogether) {
  Policy policy = tolerance(1);
  policy.max_differing = {1, false};
  const Findings one_moved = findings_of("1.0", "1.5", policy);
  Findings other = one_moved;
  other.output = "grid.txt";
  EXPECT_TRUE(conclude({one_moved}, policy).agree);
  EXPECT_FALSE(conclude({one_moved, other}, policy).agree);
  other.reject(Difference::kStructure, {}, "only one side has it");
  const Comparison result = conclude({one_moved, other}, tolerance(1));
  EXPECT_FALSE(result.agree);
  EXPECT_EQ(result.first->output, "grid.txt");
}

TEST(Ladder, EqualOutputsStillSayWhetherAnythingIsLeft) {
  EXPECT_EQ(findings_of("a 1\n \n", "a 1\n \n", {}, dropping("a")).tokens.expected, 0);
  const std::string log = replace_all(std::string(200'000, 'x'), "x", "1 2\n");
  EXPECT_EQ(findings_of(log, log, {}, {}, {.count_all_tokens = true}).tokens.expected, 400'000);
}

TEST(Ladder, AReadErrorOnAnyThreadEndsTheComparison) {
  class Failing : public ByteSource {
   public:
    size_t read(std::span<char> into) override {
      if (++reads_ > 50) throw Error("the disk failed");
      std::ranges::fill(into, '\n');
      return into.size();
    }

   private:
    int reads_ = 0;
  };
  for (const bool on_expected : {false, true}) {
    Failing failing;
    PipeSource sound("x" + std::string(10'000, '\n'));
    const std::array<ByteSource*, 2> sides = {&failing, &sound};
    EXPECT_THROW(
        compare_output("stdout", *sides[!on_expected], *sides[on_expected], {}, {}, {4, 16}),
        Error);
  }
}

TEST(Ladder, TheDistanceOfLongIntegersIsExact) {
  EXPECT_EQ(compared("9007199254740993000", "9007199254740993100").numbers.max_abs, 100);
}

}  // namespace
}  // namespace assay::testing
