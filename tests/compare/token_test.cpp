#include "compare/numbers/token.h"

#include <cmath>
#include <random>

#include "compare/comparing.h"
#include "compare/numbers/plain_number.h"

namespace assay::testing {
namespace {

// Integers in <>, floats in [], the rest bare.
std::string read_as(std::string_view line) {
  std::vector<std::string> parts;
  size_t at = 0;
  for (Token token; (token = next_token(line, at)).kind != Token::Kind::kEnd;) {
    const std::string text(token.text);
    parts.push_back(token.kind == Token::Kind::kInteger ? "<" + text + ">"
                    : token.kind == Token::Kind::kFloat ? "[" + text + "]"
                                                        : text);
  }
  return join(parts, " ");
}

TEST(Token, NumbersHaveTheValueThatAPersonReads) {
  const std::vector<std::pair<std::string, double>> table = {
      {"12", 12},         {"-007", -7},      {"+1.5", 1.5},
      {".5", 0.5},        {"-.5", -0.5},     {"13176389.", 13176389},
      {"1e-5", 1e-5},     {"1.E+005", 1e5},  {"1.0D+03", 1000},
      {"2.5d-1", 0.25},   {"1D+3", 1000},    {"0x1.8p3", 12},
      {"-0X1P-1", -0.5},  {"inf", HUGE_VAL}, {"-Infinity", -HUGE_VAL},
      {"5e-324", 5e-324}, {"0e999", 0},      {"1.7976931348623157e308", 1.7976931348623157e308}};
  for (const auto& [text, value] : table) {
    size_t at = 0;
    const Token token = next_token(text, at);
    EXPECT_TRUE(token.is_number()) << text;
    EXPECT_EQ(token.text, text);
    EXPECT_EQ(token.value, value) << text;
  }
}

TEST(Token, EverySpellingOfNanIsOneNumber) {
  for (const std::string text : {"nan", "NaN", "-nan", "+NAN", "-nan(ind)"}) {
    size_t at = 0;
    EXPECT_TRUE(std::isnan(next_token(text, at).value)) << text;
    EXPECT_EQ(at, text.size());
  }
}

TEST(Token, ANumberMayTouchPunctuationASignOrAUnit) {
  EXPECT_EQ(read_as("a=1.5,b=2"), "a = [1.5] , b = <2>");
  EXPECT_EQ(read_as("(1.0,2.0)"), "( [1.0] , [2.0] )");
  EXPECT_EQ(read_as("1.0E+00-2.0E+00"), "[1.0E+00] [-2.0E+00]");
  EXPECT_EQ(read_as("is 3.14."), "is [3.14] .");
  EXPECT_EQ(read_as("12.5ms 0.5µs 1.5e"), "[12.5] ms [0.5] µs [1.5] e");
  EXPECT_EQ(read_as("1.5±nan │2│ 3×4 m²"), "[1.5] ± [nan] │ <2> │ <3> × <4> m²");
  EXPECT_EQ(read_as("\x1b[0;31mnan\x1b[0m"), "\x1b[0;31m [nan] \x1b[0m");
  EXPECT_EQ(read_as("\x1b[K1.5"), "\x1b[K [1.5]");
  EXPECT_EQ(read_as("1..5"), "<1> . . <5>");
  EXPECT_EQ(read_as("time..1.5"), "time . . [1.5]");
  EXPECT_EQ(read_as("- 1 -x"), "- <1> - x");
  EXPECT_EQ(read_as("0xp+1"), "0xp <+1>");
}

TEST(Token, DigitsInsideAWordAndLiteralsBeyondADoubleAreText) {
  for (const std::string text :
       {"x1.5", "12345678ab", "0x7ffe10", "1.2.3", "info", "nanoseconds", "12ms", "12d3", "1.5ms2",
        "1_000", "1e999", "-1e999", "1e-999", "1.0D+999", "0x1p9999", "0x1p3z"}) {
    EXPECT_EQ(read_as(text), text);
  }
}

TEST(Token, FortranDropsTheEFromAThreeDigitExponent) {
  size_t at = 0;
  EXPECT_EQ(next_token("0.4321000-104", at).value, 0.4321e-104);
  EXPECT_EQ(read_as("1.200000+100-0.1234-101"), "[1.200000+100] [-0.1234-101]");
  EXPECT_EQ(read_as("1.200-100 1.2000-10 1.2000-1000 1.2000-100.5"),
            "[1.200] <-100> [1.2000] <-10> [1.2000] <-1000> [1.2000] [-100.5]");
}

TEST(Token, AComplexNumberIsTwoNumbersAndTheSecondHasItsSign) {
  EXPECT_EQ(read_as("1.5 - 3e-17 i"), "[1.5] [- 3e-17] i");
  EXPECT_EQ(read_as("(1.5+2e-17j) [1.-0.j]"), "( [1.5] [+2e-17] j ) [ [1.] [-0.] j ]");
  EXPECT_EQ(read_as("1.2000+100j 1+nanj"), "[1.2000] <+100> j <1> [+nan] j");
  EXPECT_EQ(read_as("1.5 + NaNi Nani"), "[1.5] + [NaN] i Nani");
  EXPECT_EQ(read_as("5 - 3 in all"), "<5> - <3> in all");
}

TEST(Token, APlainNumberHasTheValueThatItsTokenHas) {
  std::mt19937_64 random(1);
  size_t plain = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double value = std::uniform_real_distribution<>(-10, 10)(random) *
                         std::pow(10.0, static_cast<int>(random() % 61) - 30);
    const auto format =
        fmt::runtime(std::array{"9{:.{}e} ", "9{:.{}f} ", "9{:.{}g} ", "9{:#.{}G} "}[i % 4]);
    Buffer buffer;
    buffer.append(fmt::format(format, value, random() % 21));
    const std::string_view text = buffer.view().substr(1);
    const PlainNumber number = read_plain_number(text.data());
    if (!number.end) continue;
    size_t at = 0;
    ASSERT_EQ(number.value, next_token(text, at).value) << text;
    ASSERT_EQ(number.end, text.data() + at) << text;
    ++plain;
  }
  EXPECT_GT(plain, 15'000);
}

}  // namespace
}  // namespace assay::testing
