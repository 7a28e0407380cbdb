#include "base/secrets.h"

#include <algorithm>

namespace assay {
namespace {

// How much of `value` stands at `at`: all of it, or the part that a cut has left.
size_t length_at(std::string_view text, size_t at, std::string_view value) {
  constexpr size_t kShortestPart = 4;
  const bool follows_a_cut = text.substr(0, at).ends_with("… ");
  for (size_t lost = 0; lost <= (follows_a_cut ? value.size() - kShortestPart : 0); ++lost) {
    const auto [stop, wanted] = std::ranges::mismatch(text.substr(at), value.substr(lost));
    const auto length = static_cast<size_t>(stop - text.begin()) - at;
    const std::string_view after = text.substr(at + length);
    if (wanted == value.end() ||
        (length >= kShortestPart && (after.starts_with("…") || after.starts_with(" …"))))
      return length;
  }
  return 0;
}

}  // namespace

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

std::set<std::string> Secrets::names() const {
  std::set<std::string> names;
  for (const auto& [name, value] : by_size_) names.insert(name);
  return names;
}

std::vector<Secrets::Found> Secrets::find_in(std::string_view text) const {
  std::vector<Found> found;
  for (size_t at = 0; at < text.size() && !empty();) {
    size_t length = 0;
    const auto secret = std::ranges::find_if(
        by_size_, [&](auto& one) { return (length = length_at(text, at, one.second)) > 0; });
    if (length > 0) found.push_back({{at, at + length}, secret->first});
    at += std::max<size_t>(length, 1);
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
