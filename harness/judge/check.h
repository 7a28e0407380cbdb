// The one answer to "does this run agree?". Every feature asks it here.
//
// This folder turns captures into verdicts. Start here: judge/mode_judge gathers the checks of one
// mode into an Observation, judge/classify gives that its verdict, and judge/result makes the
// Result.
#pragma once

#include <optional>

#include "judge/inspection.h"
#include "model/comparison.h"

namespace assay {

enum class Agreement { kAgrees, kDiffers, kFailed, kShowsNothing };

// One run held against the run that is expected.
struct Check {
  Inspection actual;
  std::optional<Comparison> comparison;  // unless it failed
  std::optional<HiddenOutput> hidden;

  // Whether this run is at fault. It is not if the two agree and the expected run shows too few
  // numbers, which is a fault of the rule.
  bool is_wrong() const {
    return agreement() != Agreement::kAgrees && (agreement() != Agreement::kShowsNothing ||
                                                 hidden->cause == HiddenOutput::Cause::kOpenScope);
  }

  Agreement agreement() const {
    if (!comparison) return Agreement::kFailed;
    if (!comparison->agree) return Agreement::kDiffers;
    return hidden ? Agreement::kShowsNothing : Agreement::kAgrees;
  }
};

struct CheckOptions {
  const Policy* policy = nullptr;  // by default the spec's `current`
  Nan nan = Nan::kIsCompared;
  size_t threads = 1;
  // Those of the expected run. Without them, the policy `rounding` absorbs nothing.
  const RoundingRuns* rounding = nullptr;
};

// `expected` is the inspection, under the same spec, of a run that did not fail.
Check check(const Inspection& expected, const Capture& actual, const CheckSpec& spec,
            const CheckOptions& options = {});

}  // namespace assay
