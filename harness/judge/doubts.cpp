#include "judge/doubts.h"

#include <algorithm>

#include "base/error.h"

namespace assay {

void apply_allowances(const Allowances& allowed, std::vector<Warning>& warnings) {
  for (Warning& warning : warnings) {
    if (const auto why = allowed.find(warning.kind); why != allowed.end())
      warning.allowed = why->second;
  }
}

std::string describe_doubt(const Warning& doubt) {
  return fmt::format("{}. If it is as it should be, add to the rule: allow: {{{}: WHY}}",
                     doubt.message, name_of(doubt.kind));
}

}  // namespace assay
