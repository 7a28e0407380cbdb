#include "judge/open_scopes.h"

namespace assay {

std::optional<std::string> why_scopes_spoil(const OpenScopes& one, const OpenScopes& other) {
  if (const Step* step = one.unclosed ? one.unclosed : other.unclosed)
    return describe_unclosed_scope(*step);
  for (const auto& [side, opposite] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    for (const auto& [output, step] : side->reopened) {
      const auto twin = opposite->reopened.find(output);
      if (twin == opposite->reopened.end() || *twin->second != *step)
        return "on one side only, " + describe_reopened_scope(*step);
    }
  }
  return std::nullopt;
}

}  // namespace assay
