#include "base/error.h"

#include <algorithm>
#include <tuple>

namespace assay {

std::string to_string(const Location& where) {
  return where.line > 0 ? fmt::format("{}:{}", where.file, where.line) : where.file;
}

void Mistakes::add(const Location& where, std::string message) {
  constexpr size_t kMostKept = 200;
  std::pair mistake(where, std::move(message));
  // A mistake under an anchor, or in `defaults`, is met once for each use.
  if (found_.size() < kMostKept && std::ranges::find(found_, mistake) == found_.end()) {
    found_.push_back(std::move(mistake));
  }
}

void Mistakes::throw_if_any() const {
  if (found_.empty()) return;
  auto sorted = found_;
  std::ranges::stable_sort(sorted, [](const auto& a, const auto& b) {
    return std::tie(a.first.file, a.first.line) < std::tie(b.first.file, b.first.line);
  });
  std::string text = sorted.size() > 1 ? fmt::format("{} mistakes", sorted.size()) : "";
  for (const auto& [where, message] : sorted) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", to_string(where), message);
  }
  throw Error(text);
}

}  // namespace assay
