// What a further run of a mode is held against, by the commands that make many, such as `audit` and
// `bisect`: the reference's run, its golden files, and its runs under other rounding directions.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "judge/check.h"
#include "lab/bench.h"

namespace assay {

// The reference gave nothing to compare with. The message has the end of its log.
class ReferenceFailed : public Error {
 public:
  ReferenceFailed(const Bench& bench, const Mode& mode, const Failure& failure);
};

struct Expectation {
  // The rule's mode, relaxed by its golden file: if the file shows a NaN, that NaN is expected.
  std::shared_ptr<Mode> mode;
  std::vector<Capture> runs;  // of the reference
  Inspection first;           // of runs[0]; it points into `mode`
  const Benchmark* benchmark = nullptr;
  std::shared_ptr<const RoundingRuns> rounding;  // once they have been made

  // Under the policy `rounding`, nothing is absorbed before then.
  Check check(const Capture& capture, const Policy& policy) const;
};

// From a run of the reference. Throws ReferenceFailed if that failed.
Expectation expectation_from(const Bench& bench, const Mode& mode, Capture reference);

// The rule's mode, relaxed by what its golden file shows of this run.
Mode vouched_mode(const Bench& bench, const Mode& mode, const Capture& capture);

// Runs that build of the reference four times more. `usual` is an ordinary run of it, and `folder`
// gets the outputs, if they are to be stored.
std::shared_ptr<const RoundingRuns> measure_rounding(Bench& bench, const BuildRef& build,
                                                     const Mode& mode, const Capture& usual,
                                                     const fs::path& folder = {});

}  // namespace assay
