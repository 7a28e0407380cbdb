// Two logs. The first byte picks the steps and the policy, and the second a block size.
#include "compare/compare.h"
#include "compare/survey.h"
#include "fuzz/target.h"
#include "judge/expectations.h"
#include "timing/timer.h"

namespace assay::fuzz {
namespace {

Reading reading_for(unsigned bits) {
  const std::vector<Step> steps = {
      {.pattern = "^timer", .following = 1},
      {.kind = StepKind::kMask, .pattern = R"(id=(\S*)|0x\w+)"},
      {.kind = StepKind::kKeep, .pattern = R"(\d)", .scope = {.until = "^end"}},
      {.kind = StepKind::kSort, .scope = {"^begin", "^end"}}};
  Reading reading = {.paths = {{"/tmp/a", "<dir>"}}};
  for (size_t i = 0; i < steps.size(); ++i) {
    if ((bits >> i & 1) != 0) reading.steps.push_back(steps[i]);
  }
  return reading;
}

std::string outcome_of(std::string_view expected, std::string_view actual, unsigned bits,
                       size_t block_bytes) {
  const Policy policy = {static_cast<PolicyKind>((bits >> 4) % 3), {0.1, 1e-3}, true, bits >= 128};
  StringSource left{std::string(expected)};
  StringSource right{std::string(actual)};
  const Comparison c = conclude(
      {compare_output("stdout", left, right, reading_for(bits), policy, {1, block_bytes})}, policy);
  require(policy.kind != PolicyKind::kExact || c.agree == (expected == actual),
          "exact means the same bytes");
  require(c.agree || c.first, "a disagreement shows where");
  const DifferencePlace first = c.first.value_or(DifferencePlace());
  return fmt::format("{} {} {} {} {} {} {} {}", c.agree, name_of(c.difference), c.numbers.differing,
                     c.numbers.failing, c.numbers.max_abs, c.tokens.value_or(TokenCounts()).actual,
                     first.expected_line.value_or(0), first.actual_line.value_or(0));
}

}  // namespace

void try_input(std::string_view bytes) {
  if (bytes.size() < 2) return;
  const auto bits = static_cast<unsigned char>(bytes[0]);
  const size_t block_bytes = 1 + static_cast<unsigned char>(bytes[1]);
  bytes.remove_prefix(2);
  const std::string_view expected = take_file(bytes);
  require(outcome_of(expected, bytes, bits, block_bytes) ==
              outcome_of(expected, bytes, bits, kBlockBytes),
          "the block size changes nothing");

  StringSource surveyed{std::string(bytes)};
  survey_output(surveyed, reading_for(bits), UINT64_MAX);
  StringSource timed{std::string(bytes)};
  TimerReading reading;
  read_timer(timed, {R"(timer: (\S+))"}, reading);
}

}  // namespace assay::fuzz
