// The real comparer against the slow one. The seed is fixed; to search further, set
// RC_PARAMS='max_success=100000', with or without a seed.
#include <fmt/ranges.h>
#include <rapidcheck.h>
#include <re2/re2.h>

#include <cstdlib>
#include <random>
#include <sstream>

#include "compare/comparing.h"
#include "compare/random_logs.h"
#include "compare/slow_comparer.h"
#include "compare/slow_normalizer.h"
#include "compare/slow_numbers.h"
#include "compare/survey.h"

namespace assay::testing {
namespace {

using ::testing::PrintToString;

void expect_always(int cases, void (*property)()) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  if (std::getenv("RC_PARAMS") == nullptr) {
    params.seed = 1;
    params.maxSuccess = cases;
  }
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  use_portable_scans(false);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

std::string figures_of(const Comparison& c, const Policy& policy) {
  // The slow comparer does not line up what follows an inserted line.
  const NumberFigures n = c.difference == Difference::kStructure ? NumberFigures() : c.numbers;
  std::string text =
      fmt::format("agree {}, {}, differing {}, failing {}, unequal {} ({}, {}, {}), max {} {}",
                  c.agree, name_of(c.difference), n.differing, n.failing, n.unequal,
                  n.integer_pairs, n.zero_expected, n.non_finite, n.max_abs, n.max_rel);
  if (c.tokens) text += fmt::format(", tokens {} {}", c.tokens->expected, c.tokens->actual);
  if (!c.first) return text;
  text += fmt::format(", lines {} {}", c.first->expected_line.value_or(0),
                      c.first->actual_line.value_or(0));
  if (policy.kind != PolicyKind::kExact) text += fmt::format(", column {}", *c.first->column);
  return text;
}

// What the slow comparer does not work out, but no tuning may change either.
std::string evidence_of(const Comparison& c) {
  if (!c.first) return "";
  std::string text =
      fmt::format("{} / {}, column {}, {} {} {}; {} {} {}", c.first->expected.value_or("none"),
                  c.first->actual.value_or("none"), *c.first->column, c.note,
                  fmt::join(c.profile.worst, " "), fmt::join(c.profile.decades, " "),
                  c.numbers.differing, c.numbers.largest, c.numbers.at_max_rel);
  if (c.worst)
    text +=
        fmt::format("; worst {} {} {}", *c.worst->expected_line, *c.worst->column, c.worst->field);
  for (const FieldFigures& field : c.fields)
    text += fmt::format("; {} {}", field.name, field.numbers.differing);
  return text;
}

std::unique_ptr<ByteSource> random_source(const std::string& text) {
  if (random_below(2) == 1) return std::make_unique<PipeSource>(text);
  return std::make_unique<StringSource>(text);
}

Tuning random_tuning() {
  constexpr std::array<size_t, 9> kBlocks = {4096, 1, 2, 3, 7, 16, 64, 200, 333};
  use_portable_scans(random_below(2) == 1);
  return {.threads = 1 + random_below(4), .block_bytes = kBlocks[random_below(kBlocks.size())]};
}

void log_case(const LogPair& logs, const Reading& reading, const Policy& policy) {
  RC_LOG() << PrintToString(logs.expected) << "\n"
           << PrintToString(logs.actual) << "\n"
           << name_of(policy.kind) << " " << describe_tolerance(policy) << "\n";
  for (const Step& step : reading.steps) RC_LOG() << describe(step) << "\n";
}

TEST(Property, EveryTuningAndSourceGivesWhatTheSlowComparerGives) {
  expect_always(700, [] {
    const LogPair logs = random_logs();
    const Reading reading = random_reading();
    const Policy policy = random_policy();
    log_case(logs, reading, policy);
    const std::string right =
        figures_of(slow::compare(logs.expected, logs.actual, reading, policy), policy);
    const Comparison whole = compared(logs.expected, logs.actual, policy, reading);
    RC_ASSERT(figures_of(whole, policy) == right);

    const auto expected = random_source(logs.expected);
    const auto actual = random_source(logs.actual);
    const Findings findings =
        compare_output("stdout", *expected, *actual, reading, policy, random_tuning());
    const Comparison tuned = conclude({findings}, policy);
    RC_ASSERT(figures_of(tuned, policy) == right);
    RC_ASSERT(evidence_of(tuned) == evidence_of(whole));
    auto unclosed = slow::normalize(logs.expected, reading).unclosed_scope;
    if (!unclosed) unclosed = slow::normalize(logs.actual, reading).unclosed_scope;
    RC_ASSERT(PrintToString(findings.unclosed_scope) == PrintToString(unclosed));
  });
}

TEST(Property, APairOfNumbersIsJudgedAsExactFractionsWouldJudgeIt) {
  expect_always(2000, [] {
    const LogPair logs = {random_number(), random_number()};
    const Policy policy = random_policy();
    log_case(logs, {}, policy);
    RC_ASSERT(figures_of(compared(logs.expected, logs.actual, policy), policy) ==
              figures_of(slow::compare(logs.expected, logs.actual, {}, policy), policy));
  });
}

TEST(Property, TokensFollowTheGrammar) {
  expect_always(4000, [] {
    const std::string line = random_jumble();
    std::string wanted;
    for (const slow::Token& token : slow::tokens_of(line)) {
      const bool number = token.kind != slow::Token::Kind::kText;
      wanted += fmt::format("[{}]{}", token.text, number ? fmt::to_string(token.value) : "");
    }
    std::string got;
    size_t at = 0;
    for (Token token; (token = next_token(line, at)).kind != Token::Kind::kEnd;) {
      got +=
          fmt::format("[{}]{}", token.text, token.is_number() ? fmt::to_string(token.value) : "");
    }
    RC_ASSERT(replace_all(got, "]-nan", "]nan") == replace_all(wanted, "]-nan", "]nan"));
  });
}

TEST(Property, ASurveyCountsWhatTheSlowNormalizerLeaves) {
  expect_always(200, [] {
    const LogPair logs = random_logs();
    const Reading reading = random_reading();
    log_case(logs, reading, {});
    const slow::Normalized normalized = slow::normalize(logs.actual, reading);
    uint64_t numbers = 0;
    bool nan = false;
    for (const slow::Line& line : normalized.lines) {
      for (const slow::Token& token : slow::tokens_of(line.text)) {
        static const RE2 kChecksum("-?(0[xX])?[[:xdigit:]]{8,}");
        const bool is_infinity =
            token.kind == slow::Token::Kind::kSpecial && std::isinf(token.value);
        numbers += (token.kind != slow::Token::Kind::kText && !is_infinity) ||
                   RE2::FullMatch(token.text, kChecksum);
        nan = nan || std::isnan(token.value);
      }
    }
    const Survey survey = survey_output(*random_source(logs.actual), reading, UINT64_MAX);
    RC_ASSERT(survey.numbers == numbers);
    RC_ASSERT(survey.nan.has_value() == nan);
    RC_ASSERT(survey.lines_touched == normalized.touched);
  });
}

// Where the fast way through a block is taken, and left again.
TEST(Property, ALogOfPrintedNumbersGivesWhatTheSlowComparerGives) {
  expect_always(25, [] {
    std::mt19937_64 random(random_below(1'000'000));
    const double noise = std::pow(10.0, -static_cast<double>(random_below(14)));
    const std::array<const char*, 9> formats = {"{:.8e} ",    "{:.17g} ",  "{:.12g},",
                                                "{:12.4f}",   "{:.16e}\t", "{:.3g} ",
                                                "x {:.20f} ", "{:.0f} ",   "- {:.9f} i "};
    // Further down, the pairs are taken in larger batches.
    const std::string start(random_below(2) * 1500, '\n');
    LogPair logs = {start, start};
    for (int i = 1; i <= 200; ++i) {
      const auto uniform = [&] { return std::uniform_real_distribution<>(-1, 1)(random); };
      const double value =
          uniform() * std::pow(10.0, random() % 50 == 0 ? 120 * uniform() : 6 * uniform());
      const auto format = fmt::runtime(formats[random() % formats.size()]);
      logs.expected += fmt::format(format, value) + (i % 5 == 0 ? "\n" : "");
      logs.actual +=
          fmt::format(format, value * (1 + noise * uniform())) + (i % 5 == 0 ? "\n" : "");
    }
    const Policy policy =
        tolerance(random_below(2) * 1e-9, noise * (random_below(2) == 0 ? 10 : 0.9));
    const Comparison whole = compared(logs.expected, logs.actual, policy);
    RC_ASSERT(figures_of(whole, policy) ==
              figures_of(slow::compare(logs.expected, logs.actual, {}, policy), policy));
    RC_ASSERT(evidence_of(whole) ==
              evidence_of(compared(logs.expected, logs.actual, policy, {}, {.block_bytes = 40})));
  });
}

}  // namespace
}  // namespace assay::testing
