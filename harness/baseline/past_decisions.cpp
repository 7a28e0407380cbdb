#include "baseline/past_decisions.h"

#include <algorithm>

#include "base/error.h"

namespace assay {
namespace {

std::string newest_run_in(const Decision& decision) {
  return decision.runs.empty() ? "" : std::ranges::max(decision.runs);
}

}  // namespace

// `baseline verify` and `baseline log` tell of a decision that is gone or damaged.
std::string PastDecisions::run_of_decision(const std::string& id) {
  const auto [known, is_new] = by_decision_.try_emplace(id);
  try {
    if (is_new) known->second = newest_run_in(baselines_.decision(id));
  } catch (const Error&) {
    return "";
  }
  return known->second;
}

std::string PastDecisions::run_of_golden(const std::string& path) {
  if (!by_golden_) {
    by_golden_.emplace();
    std::vector<std::string> problems;
    for (const Decision& decision : baselines_.decisions(problems)) {
      for (const BaselineChange& change : decision.changes) {
        for (const std::string& written : change.golden)
          by_golden_->try_emplace(written, newest_run_in(decision));
      }
    }
  }
  return (*by_golden_)[path];
}

}  // namespace assay
