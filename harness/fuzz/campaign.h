// `assay fuzz`: gives one rule ever new seeds, and keeps one example of each distinct bug.
//
// Start with run_campaign(). fuzz/seeds hands out the seeds, each is judged as `assay run` would,
// fuzz/examine tells what a failure is, and fuzz/findings keeps the examples on disk.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "execute/plan.h"
#include "fuzz/findings.h"

namespace assay::fuzz {

struct CampaignRequest {
  std::string rule;
  RunRequest run;  // the sides and the jobs
  std::optional<int> first_seed;
  std::optional<int> count;
  std::optional<double> seconds;
  std::string out = "findings";
  std::optional<double> seconds_to_reduce;  // each finding
};

struct CampaignListener {
  std::function<void(const std::string&)> print;
  Progress progress;
};

struct CampaignOutcome {
  int first_seed = 0;
  uint64_t tried = 0;
  uint64_t discarded = 0;
  std::map<std::string, uint64_t> discarded_for;   // by reason
  std::map<std::string, std::string> unavailable;  // optional candidates, and why
  double seconds = 0;
  std::vector<Finding> findings;
};

// After Ctrl-C it returns what was found so far.
CampaignOutcome run_campaign(const Project& project, const CampaignRequest& request,
                             const CampaignListener& listener);

// 1 if there is a finding that is not pinned. Otherwise 2 if no seed was tried or most were
// discarded, and else 0.
int status_of(const CampaignOutcome& outcome);

}  // namespace assay::fuzz
