#include "judge/check.h"

#include "judge/compare_outputs.h"

namespace assay {

Check check(const Inspection& expected, const Capture& actual, const CheckSpec& spec,
            const CheckOptions& options) {
  Check result = {.actual = inspect(actual, spec, options.nan),
                  .hidden = why_hidden(expected, spec)};
  if (result.actual.failure) return result;
  result.comparison = compare_outputs(expected.outputs, result.actual.outputs, spec,
                                      options.policy ? *options.policy : spec.current,
                                      options.threads, options.rounding);
  // A scope that runs away on this side alone could hide whatever it printed after it.
  if (!result.hidden && result.actual.unclosed_scope)
    result.hidden = why_hidden(result.actual, spec);
  if (!result.hidden && result.actual.reopened_scopes != expected.reopened_scopes) {
    const Step& step =
        *(expected.reopened_scope ? expected.reopened_scope : result.actual.reopened_scope);
    result.hidden = {HiddenOutput::Cause::kOpenScope,
                     "on one side only, " + describe_reopened_scope(step)};
  }
  return result;
}

}  // namespace assay
