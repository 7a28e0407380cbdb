// What a campaign prints, and its JSON.
#pragma once

#include <string>

#include "base/json_fwd.h"
#include "fuzz/campaign.h"

namespace assay::fuzz {

std::string render_start(const Plan& plan, const std::string& rule, int first_seed);

std::string render_new_finding(const Finding& finding);

// "1200 seeds, 8.5 a second; 190 discarded; 2 findings".
std::string describe_counts(const CampaignOutcome& outcome, size_t findings);

std::string render_outcome(const CampaignOutcome& outcome);

Json to_json(const CampaignOutcome& outcome);

}  // namespace assay::fuzz
