#include "judge/signature/replacement.h"

#include <algorithm>

#include "compare/numbers/token.h"
#include "os/zstd.h"
#include "store/outputs.h"

namespace assay {
namespace {

std::vector<Span> word_spans(std::string_view line) {
  constexpr std::string_view kBetween = " \t\"',;=()[]{}";
  std::vector<Span> words;
  for (size_t at = 0; (at = line.find_first_not_of(kBetween, at)) != line.npos;
       at = words.back().end)
    words.push_back({at, std::min(line.find_first_of(kBetween, at), line.size())});
  return words;
}

bool is_one_number(std::string_view word) {
  size_t at = 0;
  return next_token(word, at).is_number() && at == word.size();
}

std::optional<Replacement> first_replacement(std::string_view before, std::string_view after) {
  const std::vector<Span> old_words = word_spans(before), new_words = word_spans(after);
  const auto same = [&](size_t i, size_t j) {
    return old_words[i].of(before) == new_words[j].of(after);
  };
  size_t first = 0, old_end = old_words.size(), new_end = new_words.size();
  while (first < std::min(old_end, new_end) && same(first, first)) ++first;
  if (old_end == new_end) {  // the same replacement may come again in the line
    size_t end = first;
    while (end < old_end && !same(end, end)) ++end;
    old_end = new_end = end;
  }
  for (; first < std::min(old_end, new_end) && same(old_end - 1, new_end - 1); --new_end) --old_end;
  if (first == std::min(old_end, new_end)) return std::nullopt;

  bool is_number = false;
  for (size_t i = first; i < old_end; ++i) is_number |= is_one_number(old_words[i].of(before));
  if (is_number && (first-- == 0 || is_one_number(old_words[first].of(before))))
    return std::nullopt;
  return Replacement{
      std::string(Span{old_words[first].begin, old_words[old_end - 1].end}.of(before)),
      std::string(Span{new_words[first].begin, new_words[new_end - 1].end}.of(after)), is_number};
}

// Whether a word or a number goes on across this place.
bool is_inside_word(std::string_view text, size_t at) {
  const auto is = [&](size_t place, bool (*kind)(char)) {
    return place < text.size() && kind(text[place]);
  };
  const auto is_point = [&](size_t place) {
    return is(place - 1, is_digit) && is(place + 1, is_digit) && text[place] == '.';
  };
  return (is(at - 1, is_name_character) && is(at, is_name_character)) || is_point(at) ||
         is_point(at - 1);
}

std::string with_replacement(std::string_view text, const Replacement& words) {
  std::string replaced;
  size_t copied = 0;
  for (size_t at = 0; (at = text.find(words.before, std::max(at, copied))) != text.npos; ++at) {
    if (is_inside_word(text, at) || is_inside_word(text, at + words.before.size())) continue;
    replaced.append(text, copied, at - copied).append(words.after);
    copied = at + words.before.size();
  }
  return replaced.append(text, copied);
}

}  // namespace

std::optional<Replacement> find_replacement(const Comparison& comparison, Outputs expected,
                                            const CompareAgain& compare) {
  // More are moved results, and not worth reading the outputs twice.
  constexpr uint64_t kMostNumbers = 1000;
  const auto& first = comparison.first;
  if (comparison.agree || !first || comparison.numbers.failing > kMostNumbers) return std::nullopt;
  auto found = first_replacement(first->expected.value_or(""), first->actual.value_or(""));
  if (!found) return std::nullopt;
  constexpr uint64_t kLargestOutput = 16'000'000;
  for (OutputFile& file : expected.files) {
    if (file.size > kLargestOutput) continue;
    file.content =
        std::make_shared<std::string>(with_replacement(read_all(*open_output(file)), *found));
    file.size = file.content->size();
    file.compressed = false;
  }
  return compare(expected).agree ? found : std::nullopt;
}

}  // namespace assay
