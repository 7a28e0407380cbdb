#include "base/secrets.h"

#include <algorithm>

namespace assay {

Secrets::Secrets(const Environment& taken) {
  constexpr size_t kShortest = 8;
  for (const auto& [name, value] : taken) {
    // A report shows text line by line, so each line of a key counts by itself.
    for (const std::string_view line : split_lines(value)) {
      if (trim(line).size() >= kShortest) by_size_.emplace_back(name, trim(line));
    }
  }
  std::ranges::stable_sort(by_size_, std::greater(), [](auto& one) { return one.second.size(); });
}

std::vector<Secrets::Found> Secrets::find_in(std::string_view text) const {
  std::vector<Found> found;
  for (size_t at = 0; at < text.size() && !empty();) {
    const auto secret = std::ranges::find_if(
        by_size_, [&](auto& one) { return text.substr(at).starts_with(one.second); });
    const size_t end = at + (secret == by_size_.end() ? 1 : secret->second.size());
    if (secret != by_size_.end()) found.push_back({{at, end}, secret->first});
    at = end;
  }
  return found;
}

std::string Secrets::hidden(std::string_view text) const {
  std::string result;
  size_t done = 0;
  for (const auto& [span, name] : find_in(text)) {
    result.append(Span{done, span.begin}.of(text)).append("$").append(name);
    done = span.end;
  }
  return result.append(text.substr(done));
}

}  // namespace assay
