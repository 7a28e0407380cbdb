// One number that is ten times as far off as the rule's author allows must never pass, and the same
// output without it must. The seeds are fixed. To search further, as scripts/fuzz does, set
// ASSAY_SEARCH_SECONDS, for each kind of output, and ASSAY_SEARCH_SEED, the first seed.
#include <chrono>
#include <cstdlib>

#include "compare/comparing.h"
#include "compare/generated/output.h"

namespace assay::generated {
namespace {

uint64_t number_in_environment(const char* name) {
  const char* const text = std::getenv(name);
  return text ? std::strtoull(text, nullptr, 10) : 0;
}

// Nothing if they agree. A refusal is no pass either.
std::optional<std::string> objection_to(const Output& output, const std::string& actual,
                                        const Tuning& tuning) {
  try {
    const Comparison result =
        testing::compared(output.expected(), actual, output.policy, output.reading, tuning);
    if (result.agree) return std::nullopt;
    return fmt::format("{} in '{}' on line {}; {}", name_of(result.difference), result.first->field,
                       result.first->expected_line.value_or(0), result.note);
  } catch (const BadOutput& bad) {
    return bad.what();
  }
}

std::string describe_case(uint64_t seed, const Output& output, const std::string& actual) {
  std::string text = fmt::format("\nseed {}: {}\n", seed, describe_tolerance(output.policy));
  for (const Step& step : output.reading.steps) text += describe(step) + "\n";
  return text + fmt::format("--- expected\n{}\n--- actual\n{}\n",
                            printable(output.expected().substr(0, 6000)),
                            printable(actual.substr(0, 6000)));
}

void check_seed(Output (*make)(Dice&), uint64_t seed) {
  constexpr size_t kFaults = 4;
  Dice dice(seed);
  const Output output = make(dice);
  const Tuning tuning = {.block_bytes = dice.pick<size_t>({4096, 4096, 64, 7})};
  const auto alarm = objection_to(output, output.harmless(), tuning);
  ASSERT_FALSE(alarm) << "a false alarm: " << *alarm
                      << describe_case(seed, output, output.harmless());
  for (size_t i = 0; i < std::min(kFaults, output.fault_count()); ++i) {
    const size_t fault = dice.below(output.fault_count());
    const std::string faulty = output.faulty(fault);
    const std::string harmless = output.harmless();
    const size_t at = common_prefix_size(faulty, harmless);
    ASSERT_TRUE(objection_to(output, faulty, tuning))
        << "a false pass, on line " << 1 + count_newlines(faulty.substr(0, at)) << " at byte " << at
        << describe_case(seed, output, faulty);
  }
}

void search(Output (*make)(Dice&), uint64_t usual_count) {
  const std::chrono::seconds limit(number_in_environment("ASSAY_SEARCH_SECONDS"));
  const uint64_t first = number_in_environment("ASSAY_SEARCH_SEED");
  const auto end = std::chrono::steady_clock::now() + limit;
  uint64_t count = 0;
  while (!::testing::Test::HasFailure() &&
         (count < usual_count || std::chrono::steady_clock::now() < end))
    check_seed(make, first + count++);
  if (limit.count() > 0) fmt::print("{} outputs, from the seed {}\n", count, first);
}

TEST(FalsePasses, NoneInLogs) { search(make_log, 300); }
TEST(FalsePasses, NoneInCsv) { search(make_csv, 200); }
TEST(FalsePasses, NoneInJson) { search(make_json, 150); }
TEST(FalsePasses, NoneInArrays) { search(make_array, 150); }

}  // namespace
}  // namespace assay::generated
