#include "report/change_text.h"

#include <algorithm>
#include <set>
#include <vector>

#include "base/encoding.h"
#include "base/text.h"

namespace assay {
namespace {

constexpr size_t kShownWhole = 90;
constexpr size_t kLongestPart = 240;

using WordList = std::vector<std::string_view>;

// Splits at blanks. The quote that closes a variable's value is a word of its own, so that it is
// not taken for a part of the last flag.
WordList words_in(std::string_view text) {
  WordList words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    std::string_view word = text.substr(0, std::ranges::find_if(text, is_blank) - text.begin());
    if (word.size() > 1 && word.ends_with('\'')) word.remove_suffix(1);
    words.push_back(word);
  }
  return words;
}

// The words, with "…" for each stretch of those in `left_out`.
std::string words_without(const WordList& words, std::multiset<std::string_view> left_out) {
  std::vector<std::string> kept;
  for (const std::string_view word : words) {
    if (!left_out.extract(word)) {
      kept.emplace_back(word);
    } else if (kept.empty() || kept.back() != "…") {
      kept.emplace_back("…");
    }
  }
  return join(kept, " ");
}

// "BEFORE -> AFTER". A long common start is cut from both, up to a little before the first byte
// that differs.
std::string from_the_difference(std::string_view before, std::string_view after) {
  constexpr size_t kContext = 30;
  const auto same = static_cast<size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const size_t start = same > kShownWhole ? character_start(before, same - kContext) : 0;
  const auto part = [&](std::string_view text) {
    if (text.empty()) return std::string("nothing");
    return (start > 0 ? "…" : "") + one_line(text.substr(start), kLongestPart);
  };
  return part(before) + " -> " + part(after);
}

std::string describe_words(const WordList& before, const WordList& after) {
  if (before.size() == 1 && after.size() == 1) {
    const size_t name_end = before[0].rfind('=') + 1;
    if (name_end > 0 && name_end < kShownWhole &&
        after[0].starts_with(before[0].substr(0, name_end)))
      return one_line(before[0].substr(0, name_end)) +
             from_the_difference(before[0].substr(name_end), after[0].substr(name_end));
  }
  const std::multiset<std::string_view> old_words(before.begin(), before.end());
  const std::multiset<std::string_view> new_words(after.begin(), after.end());
  const std::string was = words_without(before, {}), now = words_without(after, {});
  const bool only_moved = old_words == new_words;
  if (only_moved || std::max(was.size(), now.size()) <= kShownWhole)
    return from_the_difference(was, now);
  return from_the_difference(words_without(before, new_words), words_without(after, old_words));
}

}  // namespace

std::string describe_before_and_after(std::string_view before, std::string_view after) {
  if (std::max(before.size(), after.size()) <= kShownWhole)
    return one_line(before) + " -> " + one_line(after);
  WordList was = words_in(before), now = words_in(after);
  if (was == now) return "only its blanks and line breaks";
  const auto start = std::ranges::mismatch(was, now).in1 - was.begin();
  was.erase(was.begin(), was.begin() + start);
  now.erase(now.begin(), now.begin() + start);
  bool goes_on = false;
  for (; !was.empty() && !now.empty() && was.back() == now.back(); goes_on = true) {
    was.pop_back();
    now.pop_back();
  }
  return (start > 0 ? "… " : "") + describe_words(was, now) + (goes_on ? " …" : "");
}

}  // namespace assay
