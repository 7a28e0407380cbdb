// What accepting a stored run would do to one mode's baseline, by today's rule.
#pragma once

#include <functional>
#include <vector>

#include "baseline/refresh.h"
#include "model/rule.h"
#include "rules/project.h"
#include "store/stored_run.h"

namespace assay {

// Starts a refresh from the run's stored verdicts, which may already refuse it. Returns nothing if
// the run skipped the mode or did not have it.
std::optional<Refresh> refresh_from_run(const StoredRun& run, const std::string& benchmark,
                                        const Mode& mode);

// The newest run that each decision took its baselines from. Empty if that is not known.
using NewestRunOf = std::function<std::string(const std::string& decision)>;

struct RefreshOptions {
  bool force = false;
  GoldenUse golden = GoldenUse::kKeep;
};

// Completes a refresh: judges the stored outputs again, by today's rule and against the baseline as
// it is now. The caller holds the lock on the baselines.
void judge_refresh(Refresh& refresh, const StoredRun& run, const Mode& mode, const Project& project,
                   const RefreshOptions& options, const NewestRunOf& newest_run_of);

// The reference's outputs that go into the baseline: those that have no golden file, and get none
// by this refresh.
Outputs outputs_to_save(const Refresh& refresh, const ModeCaptures& captures, const Mode& mode);

// Marks the refresh as refused, so that nothing of it is written.
void refuse(Refresh& refresh, std::string reason);

}  // namespace assay
