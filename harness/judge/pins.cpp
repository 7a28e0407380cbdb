#include "judge/pins.h"

#include <algorithm>

#include "judge/expectations.h"
#include "model/signature.h"
#include "store/outputs.h"

namespace assay {
namespace {

bool printed(const Capture& capture, const std::string& match) {
  const Pattern pattern(match);
  // A build's failure in format 1 has only the end of its log.
  StringSource log(capture.failure ? capture.failure->log : "");
  return find_line(pattern, "", log) ||
         std::ranges::any_of(capture.outputs.files, [&](const OutputFile& file) {
           return find_line(pattern, file.name, *open_output(file)).has_value();
         });
}

// Whether all that the comparison rejected is numbers that are off by no more than `within.abs`.
// A large number that the tolerance accepted may be off by more. If too many of those differ, that
// is another failure, which only a whole signature can have named.
bool rejects_only_within(const Comparison& comparison, const Pin& pin) {
  const Policy& within = *pin.within;
  const NumberFigures& numbers = comparison.numbers;
  if (!pin.is_whole && std::ranges::any_of(comparison.rejected, &RejectedOutput::are_too_many))
    return false;
  const bool is_plain = within.fields.empty() && within.lines.empty() && !within.max_differing;
  return is_plain && comparison.difference == Difference::kNumeric && numbers.non_finite == 0 &&
         (within.integers || numbers.integer_pairs == 0) && numbers.max_failing_abs > 0 &&
         numbers.max_failing_abs <= within.bounds.abs;
}

}  // namespace

bool pin_covers(const Pin& pin, const Capture& capture, const Check& checked,
                const std::string& signature, const Inspection& reference, const CheckSpec& spec) {
  const auto& failure = checked.actual.failure;
  if (pin.verdict == Verdict::kCandidateFailed) {
    if (!failure || failure->blameless || pin.stage.value_or(failure->stage) != failure->stage)
      return false;
  } else if (checked.agreement() != Agreement::kDiffers ||
             (pin.within && !rejects_only_within(*checked.comparison, pin) &&
              check(reference, capture, spec, {&*pin.within}).is_wrong())) {
    return false;
  }
  if (pin.signature) {
    const std::string seen = failure ? signature : mismatch_signature(*checked.comparison);
    if (pin.is_whole ? seen != *pin.signature : !holds_words(seen, *pin.signature)) return false;
  }
  return !pin.match || printed(capture, *pin.match);
}

}  // namespace assay
