// The JSON of `explain` and `audit`.
#pragma once

#include <vector>

#include "audit/audit.h"
#include "audit/explain/explanation.h"
#include "base/json_fwd.h"

namespace assay {

Json to_json(const std::vector<Explanation>& explanations);
Json to_json(const std::vector<BenchmarkAudit>& audits);

}  // namespace assay
