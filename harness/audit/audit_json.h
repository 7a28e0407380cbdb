// The JSON of `suggest`, `explain` and `audit`.
#pragma once

#include <vector>

#include "audit/audit.h"
#include "audit/explain/explanation.h"
#include "base/json.h"
#include "suggest/suggest.h"

namespace assay {

// `written` is the file that was changed.
Json to_json(const std::vector<ModeSuggestion>& modes, const std::optional<std::string>& written);
Json to_json(const std::vector<Explanation>& explanations);
Json to_json(const std::vector<BenchmarkAudit>& audits);

}  // namespace assay
