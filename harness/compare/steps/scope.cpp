#include "compare/steps/scope.h"

namespace assay {

ScopeTracker::ScopeTracker(const Scope& scope) : open_(!scope.from) {
  if (scope.from) from_.emplace(*scope.from);
  if (scope.until) until_.emplace(*scope.until);
}

std::vector<ScopeTracker::Part> ScopeTracker::parts_of(std::string_view text) {
  std::optional<LineFinder> openings;
  std::optional<LineFinder> closings;
  if (from_) openings.emplace(*from_, text);
  if (until_) closings.emplace(*until_, text);

  std::vector<Part> parts;
  for (size_t at = 0; at < text.size(); at = parts.back().lines.end) {
    size_t begin = at;
    if (!open_) {
      const auto opening = openings ? openings->next(at, text.size()) : std::nullopt;
      if (!opening) break;
      begin = opening->begin;
      at = opening->end;
    }
    const auto closing = closings ? closings->next(at, text.size()) : std::nullopt;
    parts.push_back({{begin, closing ? closing->end : text.size()}, closing.has_value()});
    open_ = !closing;
    opened_ = true;
    closed_ = closed_ || closing;
  }
  return parts;
}

}  // namespace assay
