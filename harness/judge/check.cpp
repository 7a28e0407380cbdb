#include "judge/check.h"

#include <algorithm>

#include "judge/compare_outputs.h"

namespace assay {

namespace {

// Whether each side agrees with a golden file that the other does not agree with. Two runs that are
// near the same golden file, but not near each other, have only used the tolerance twice.
bool give_different_right_answers(const Outputs& expected, const Outputs& actual,
                                  const Alternatives& alternatives, const CheckSpec& spec,
                                  const Policy& policy, const CheckOptions& options) {
  const auto agreeing_with = [&](const Outputs& side) {
    std::vector<const OutputFile*> found;
    for (const OutputFile& file : alternatives.files) {
      if (compare_outputs({{file}}, only_output(side, alternatives.output), spec, policy,
                          options.threads, options.rounding, &expected)
              .agree)
        found.push_back(&file);
    }
    return found;
  };
  const auto of_actual = agreeing_with(actual);
  if (of_actual.empty()) return false;
  const auto of_expected = agreeing_with(expected);
  return !of_expected.empty() &&
         std::ranges::find_first_of(of_expected, of_actual) == of_expected.end();
}

// Compares all outputs, except one in which the sides match different golden alternatives.
Comparison compare_sides(Outputs expected, Outputs actual, const CheckSpec& spec,
                         const CheckOptions& options) {
  const Policy& policy = options.policy ? *options.policy : spec.current;
  const auto compare = [&] {
    return compare_outputs(expected, actual, spec, policy, options.threads, options.rounding);
  };
  Comparison comparison = compare();
  for (const Alternatives& alternatives : spec.alternatives) {
    if (comparison.agree ||
        !give_different_right_answers(expected, actual, alternatives, spec, policy, options))
      continue;
    for (Outputs* side : {&expected, &actual})
      std::erase_if(side->files, [&](auto& file) { return file.name == alternatives.output; });
    comparison = compare();
    if (comparison.agree)
      comparison.note =
          fmt::format("in {}, each side agrees with another golden file", alternatives.output);
  }
  return comparison;
}

}  // namespace

Check check(const Inspection& expected, const Capture& actual, const CheckSpec& spec,
            const CheckOptions& options) {
  Check result = {.actual = inspect(actual, spec, options.nan),
                  .hidden = why_hidden(expected, spec)};
  if (result.actual.failure) return result;
  Outputs wanted = expected.outputs;
  if (actual.skipped_from_gpu)
    std::erase_if(wanted.files, [](const OutputFile& file) { return file.name == kFromGpu; });
  result.comparison = compare_sides(std::move(wanted), result.actual.outputs, spec, options);
  if (auto why = why_scopes_spoil(expected.scopes, result.actual.scopes); why && !result.hidden)
    result.hidden = {HiddenOutput::Cause::kOpenScope, std::move(*why)};
  return result;
}

}  // namespace assay
