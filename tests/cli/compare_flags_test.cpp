#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class CompareFlags : public Sandbox {
 protected:
  void sides(const std::string& expected, const std::string& actual) const {
    write("a", expected);
    write("b", actual);
  }
  int status(const std::string& flags) const { return assay("compare a b " + flags).status; }

  template <class Number>
  static std::string raw(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
  }
};

TEST_F(CompareFlags, EachFlagAbsorbsItsOwnDifferenceAndNoLargerOne) {
  const struct {
    std::string flags, expected, near, far;
  } cases[] = {
      {"--abs 0.1", "x 100.0\n", "x 100.05\n", "x 100.2\n"},
      {"--rel 0.01", "x 100.0\n", "x 100.9\n", "x 101.1\n"},
      {"--last-digit", "x 1.234\n", "x 1.235\n", "x 1.236\n"},
      {"--drop ^t --drop ^u", "t 1\nu 1\nx 1\n", "t 2\nx 1\n", "t 1\nu 1\nx 2\n"},
      {"--mask 't=(\\d+)' --mask 'u=[1,2]'", "t=1 u=1 x=1\n", "t=2 u=2 x=1\n", "t=1 u=1 x=2\n"},
  };
  for (const auto& [flags, expected, near, far] : cases) {
    sides(expected, near);
    EXPECT_EQ(status(""), 1) << flags;
    EXPECT_EQ(status(flags), 0) << flags;
    sides(expected, far);
    EXPECT_EQ(status(flags), 1) << flags;
  }
}

TEST_F(CompareFlags, OnlyTheExactPolicyMindsLineEnds) {
  sides("x 1.5\n", "x 1.5\r\n");
  EXPECT_EQ(status(""), 0);
  EXPECT_EQ(status("--policy normalized"), 0);
  EXPECT_EQ(status("--policy exact"), 1);
}

TEST_F(CompareFlags, TheFormatSaysWhichNumbersTheBytesAre) {
  sides(raw({1.0, 2.0}), raw({1.0, 2.001}));
  EXPECT_EQ(status("--format float64 --abs 0.01"), 0);
  EXPECT_EQ(status("--format float64 --abs 0.0001"), 1);
  EXPECT_EQ(status("--format bytes"), 1);
  sides(raw({1.0F, 2.0F}), raw({1.0F, 2.001F}));
  EXPECT_EQ(status("--format float32 --abs 0.01"), 0);
  EXPECT_EQ(status("--format int32 --abs 0.01"), 1);
}

TEST_F(CompareFlags, BlankSidesAgreeOnlyIfThatIsAllowed) {
  sides("t 1\n", "t 2\n");
  EXPECT_EQ(status("--drop ^t"), 1);
  EXPECT_EQ(status("--drop ^t --allow-empty"), 0);
  sides("", "1\n");
  EXPECT_EQ(status("--allow-empty"), 1);
}

TEST_F(CompareFlags, ARuleGivesTheStepsAndBoundsOfOneModeAndOutput) {
  write("r.yaml",
        "outputs: [stdout, log]\nnormalize: [{drop: ^t, in: log}]\nmodes:\n  strict:\n"
        "  loose: {current: {policy: tolerance, abs: 0.1, why: sums}}\n");
  sides("t 1\nx 1.50\n", "t 2\nx 1.55\n");
  EXPECT_EQ(status("--rule r.yaml --mode loose --output log"), 0);
  EXPECT_EQ(status("--rule r.yaml --mode strict --output log"), 1);
  EXPECT_EQ(status("--rule r.yaml --mode loose"), 1);
  EXPECT_EQ(status("--rule r.yaml --mode loose --drop ^t"), 0);
  EXPECT_EQ(status("--rule r.yaml --mode loose --output log --abs 0.01"), 1);
}

TEST_F(CompareFlags, ASideMayBeStandardInputOrAPipe) {
  sides("x 1\n", "x 2\n");
  EXPECT_EQ(shell("cat a | assay compare a -").status, 0);
  EXPECT_EQ(shell("assay compare - <(cat b) <a").status, 1);
}

TEST_F(CompareFlags, JsonTakesThePlaceOfTheText) {
  sides("x 1.5\n", "x 2.0\n");
  const auto comparison = assay("compare a b --abs 0.1 --json -").json();
  EXPECT_EQ(comparison["agree"], false);
  EXPECT_EQ(comparison["policy"], "tolerance");
}

TEST_F(CompareFlags, AMisuseIsTroubleAndSaysWhatIsWrong) {
  sides("x 1\n", "x 1\n");
  write("r.yaml", "run: 'true'\n");
  const std::pair<std::string, std::string> cases[] = {
      {"a b --abs -1", "--abs must be a number"},
      {"a b --rel nan", "--rel must be a number"},
      {"a b --policy exact --abs 1", "only with the policy 'tolerance'"},
      {"a b --policy loose", "loose"},
      {"a b --format float64 --drop x", "works on lines"},
      {"a b --mask '(x'", "(x"},
      {"a b --mode m", "--mode needs --rule"},
      {"a b --rule r.yaml --mode m", "no mode 'm'"},
      {"a missing", "missing"},
      {"- -", "the same stream"},
  };
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = assay("compare " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
  }
}

}  // namespace
}  // namespace assay::testing
