#include "judge/check.h"

#include "judge/compare_outputs.h"

namespace assay {

Check check(const Inspection& expected, const Capture& actual, const CheckSpec& spec,
            const CheckOptions& options) {
  Check result = {.actual = inspect(actual, spec, options.nan),
                  .hidden = why_hidden(expected, spec)};
  if (result.actual.failure) return result;
  Outputs wanted = expected.outputs;
  if (actual.skipped_from_gpu)
    std::erase_if(wanted.files, [](const OutputFile& file) { return file.name == kFromGpu; });
  result.comparison = compare_outputs(wanted, result.actual.outputs, spec,
                                      options.policy ? *options.policy : spec.current,
                                      options.threads, options.rounding);
  if (auto why = why_scopes_spoil(expected.scopes, result.actual.scopes); why && !result.hidden)
    result.hidden = {HiddenOutput::Cause::kOpenScope, std::move(*why)};
  return result;
}

}  // namespace assay
