#include "compare/rounding/repeat.h"

#include <algorithm>

#include "compare/numbers/numbers.h"
#include "compare/rounding/runs_in_step.h"

namespace assay {
namespace {

// The largest magnitude among the non-integers that have no bound of their own.
double largest_non_integer(const Input& input, const Reading& reading, Policy policy) {
  policy.kind = PolicyKind::kRounding;
  const OutputRuns alone = {.nearest = [&] { return input.again(); }};
  double largest = 0;
  for (RunsInStep numbers(alone, reading, policy); !numbers.at_end(); numbers.advance()) {
    const auto number = numbers.is_measured() ? numbers.number() : std::nullopt;
    if (!number || number->is_integer) continue;
    const double size = std::abs(number->nearest.value);
    if (size < kSmallestSentinel) largest = std::max(largest, size);
  }
  return largest;
}

}  // namespace

std::optional<Policy> sized_to_output(const Policy& policy, const Input& expected,
                                      const Input& actual, const Reading& reading) {
  if (policy.of_largest == 0 || !expected.again() || !actual.again()) return std::nullopt;
  // Of either side, since %g prints a sum as "2" in the run in which it comes out exact.
  const double largest = std::max(largest_non_integer(expected, reading, policy),
                                  largest_non_integer(actual, reading, policy));
  Policy sized = policy;
  sized.bounds = {.abs = policy.of_largest * largest};
  sized.of_largest = 0;
  return sized;
}

}  // namespace assay
