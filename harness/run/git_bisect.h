// The exit statuses that `git bisect run` wants.
#pragma once

#include "model/report.h"

namespace assay {

inline constexpr int kGitGood = 0;
inline constexpr int kGitBad = 1;
inline constexpr int kGitSkip = 125;  // git takes any other status for bad

// What is being looked for: a wrong answer or a failed run, or else a failed build.
enum class BadCommit { kRun, kBuild };
constexpr auto names_of(BadCommit) { return names("run", "build"); }

int git_bisect_status(const Report& report, BadCommit sought);

}  // namespace assay
