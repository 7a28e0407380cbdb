#include "compare/diff.h"

#include <algorithm>
#include <dtl/dtl.hpp>

#include "base/encoding.h"
#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

constexpr size_t kContextLines = 2;
constexpr size_t kMostChangedLines = 10;

std::vector<Span> token_spans(std::string_view text) {
  std::vector<Span> spans;
  size_t at = 0;
  for (Token token = next_token(text, at); token.kind != Token::Kind::kEnd;
       token = next_token(text, at)) {
    spans.push_back({at - token.text.size(), at});
  }
  return spans;
}

// Marks the tokens that differ. If the lines have different numbers of tokens, it marks all between
// their common start and their common end.
void mark_differing_tokens(DiffLine& removed, DiffLine& added) {
  const std::vector<Span> left = token_spans(removed.text);
  const std::vector<Span> right = token_spans(added.text);
  const auto same = [&](size_t i, size_t j) {
    return left[i].of(removed.text) == right[j].of(added.text);
  };
  if (left.size() == right.size()) {
    for (size_t i = 0; i < left.size(); ++i) {
      if (same(i, i)) continue;
      removed.marks.push_back(left[i]);
      added.marks.push_back(right[i]);
    }
    return;
  }
  const size_t fewer = std::min(left.size(), right.size());
  size_t head = 0;
  size_t tail = 0;
  while (head < fewer && same(head, head)) ++head;
  while (head + tail < fewer && same(left.size() - 1 - tail, right.size() - 1 - tail)) ++tail;
  const auto mark_middle = [&](DiffLine& line, const std::vector<Span>& spans) {
    if (head + tail < spans.size())
      line.marks = {{spans[head].begin, spans[spans.size() - 1 - tail].end}};
  };
  mark_middle(removed, left);
  mark_middle(added, right);
}

DiffSign sign_of_edit(dtl::edit_t edit) {
  if (edit == dtl::SES_COMMON) return DiffSign::kContext;
  return edit == dtl::SES_ADD ? DiffSign::kAdded : DiffSign::kRemoved;
}

std::vector<DiffSign> edits_by_dtl(const WindowSides& window) {
  std::vector<size_t> expected;
  std::vector<size_t> actual;
  std::ranges::transform(window.expected, std::back_inserter(expected), &WindowLine::identity);
  std::ranges::transform(window.actual, std::back_inserter(actual), &WindowLine::identity);
  dtl::Diff<size_t> diff(expected, actual);
  diff.compose();
  std::vector<DiffSign> edits;
  for (const auto& [identity, info] : diff.getSes().getSequence())
    edits.push_back(sign_of_edit(info.type));
  // After a shift, the window's end cuts off the partners of its last lines.
  const auto last_common = std::find(edits.rbegin(), edits.rend(), DiffSign::kContext).base();
  const auto is_change = [](DiffSign sign) { return sign != DiffSign::kContext; };
  if (window.cut_short && std::any_of(edits.begin(), last_common, is_change)) {
    edits.erase(last_common, edits.end());
  }
  return edits;
}

std::vector<DiffSign> edits_by_position(const WindowSides& window) {
  std::vector<DiffSign> edits;
  for (size_t i = 0; i < std::min(window.expected.size(), window.actual.size()); ++i) {
    if (window.expected[i].identity == window.actual[i].identity) {
      edits.push_back(DiffSign::kContext);
    } else {
      edits.insert(edits.end(), {DiffSign::kRemoved, DiffSign::kAdded});
    }
  }
  return edits;
}

// Within a run of changes, each removed line is followed by the line that took its place.
std::vector<DiffLine> lines_for(const std::vector<DiffSign>& edits, const WindowSides& window) {
  std::vector<DiffLine> lines;
  auto expected = window.expected.begin();
  auto actual = window.actual.begin();
  const auto add = [&](DiffSign sign, const WindowLine& line) {
    lines.push_back({sign, line.number, line.text, {}});
  };
  for (auto edit = edits.begin(); edit != edits.end();) {
    const auto run_end = std::find(edit, edits.end(), DiffSign::kContext);
    const auto removed = std::count(edit, run_end, DiffSign::kRemoved);
    const auto added = std::count(edit, run_end, DiffSign::kAdded);
    for (ptrdiff_t i = 0; i < std::max(removed, added); ++i) {
      if (i < removed) add(DiffSign::kRemoved, *expected++);
      if (i < added) add(DiffSign::kAdded, *actual++);
      if (i < removed && i < added) mark_differing_tokens(lines[lines.size() - 2], lines.back());
    }
    if (run_end == edits.end()) break;
    add(DiffSign::kContext, *expected++);
    ++actual;
    edit = run_end + 1;
  }
  return lines;
}

// Keeps the first few changes and the context around them.
std::vector<DiffLine> near_first_changes(std::vector<DiffLine> lines) {
  const auto is_change = [](const DiffLine& line) { return line.sign != DiffSign::kContext; };
  size_t end = 0;
  for (size_t changes = 0; end < lines.size(); ++end) {
    changes += is_change(lines[end]);
    const bool completes_pair = lines[end].sign == DiffSign::kAdded && !lines[end].marks.empty();
    if (changes > kMostChangedLines && !completes_pair) break;
  }
  std::vector<DiffLine> kept;
  for (size_t i = 0; i < end; ++i) {
    const DiffLine* const from = lines.data() + (i - std::min(i, kContextLines));
    const DiffLine* const to = lines.data() + std::min(end, i + kContextLines + 1);
    if (std::any_of(from, to, is_change)) kept.push_back(lines[i]);
  }
  return kept;
}

}  // namespace

std::vector<DiffLine> diff_of(const WindowSides& window, bool realign) {
  return near_first_changes(
      lines_for(realign ? edits_by_dtl(window) : edits_by_position(window), window));
}

std::string excerpt_of(std::string_view stored_line, size_t offset) {
  constexpr size_t kWidth = 160;
  constexpr size_t kBefore = 48;
  if (stored_line.size() <= kWidth) return shown_line(stored_line);
  size_t begin = offset > kBefore ? offset - kBefore : 0;
  // Starting at a word keeps the tokens of the two sides in step.
  if (const size_t blank = stored_line.find(' ', begin); begin > 0 && blank < offset)
    begin = blank + 1;
  begin = character_start(stored_line, begin);
  const size_t end = character_start(stored_line, std::min(begin + kWidth, stored_line.size()));
  return (begin > 0 ? "… " : "") + shown_line(Span{begin, end}.of(stored_line)) +
         (end < stored_line.size() ? " …" : "");
}

}  // namespace assay
