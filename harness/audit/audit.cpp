#include "audit/audit.h"

#include <algorithm>

namespace assay {

std::vector<std::string> BenchmarkAudit::open_ids() const {
  std::vector<std::string> ids;
  for (const AuditFinding& finding : findings) {
    if (!finding.accepted) ids.push_back(finding.id);
  }
  for (const Survivor& survivor : survivors) {
    if (!survivor.accepted) ids.push_back(survivor.id);
  }
  return ids;
}

int status_of(const std::vector<BenchmarkAudit>& audits) {
  if (std::ranges::any_of(audits, [](auto& audit) { return audit.error.has_value(); }) ||
      std::ranges::all_of(audits, [](auto& audit) { return audit.skipped.has_value(); })) {
    return kStatusTrouble;
  }
  const bool clean =
      std::ranges::all_of(audits, [](auto& audit) { return audit.open_ids().empty(); });
  return clean ? kStatusOk : kStatusFailed;
}

}  // namespace assay
