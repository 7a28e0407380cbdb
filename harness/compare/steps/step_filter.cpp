#include "compare/steps/step_filter.h"

#include <algorithm>

#include "compare/steps/line_order.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

// Padding changes with the width of a value, so a mask takes it too.
void include_blanks(std::vector<Span>& spans, std::string_view line) {
  for (size_t i = 0; i < spans.size(); ++i) {
    const size_t left = i > 0 ? spans[i - 1].end : 0;
    const size_t right = i + 1 < spans.size() ? spans[i + 1].begin : line.size();
    Span& span = spans[i];
    while (span.begin > left && is_blank(line[span.begin - 1])) --span.begin;
    while (span.end < right && is_blank(line[span.end])) ++span.end;
  }
}

std::string with_marks(std::string_view line, const std::vector<Span>& spans) {
  std::string masked;
  size_t at = 0;
  for (const Span& span : spans) {
    masked.append(Span{at, span.begin}.of(line)).append(kReadableMark);
    at = span.end;
  }
  return masked.append(line.substr(at));
}

}  // namespace

// Edits a block from front to back. A block that is not edited is not copied.
class StepFilter::Editor {
 public:
  Editor(Lines& lines, Lines& scratch) : lines_(lines), result_(scratch), cursor_(lines) {
    result_.clear();
  }

  // Keeps all before `offset`. What the caller then moves the cursor over is gone.
  LineCursor& edit_at(size_t offset) {
    edited_ = true;
    cursor_.advance_to(offset, &result_);
    return cursor_;
  }

  Lines& result() { return result_; }

  void finish() {
    if (!edited_) return;
    edit_at(lines_.text().size());
    std::swap(lines_, result_);
  }

 private:
  Lines& lines_;
  Lines& result_;
  LineCursor cursor_;
  bool edited_ = false;
};

StepFilter::StepFilter(const Step& step, size_t index, HiddenObserver observer)
    : kind_(step.kind),
      following_(static_cast<uint64_t>(step.following)),
      index_(index),
      observer_(std::move(observer)),
      scope_(step.scope) {
  if (kind_ != StepKind::kSort) pattern_.emplace(step.pattern);
}

void StepFilter::apply(Lines& lines, Lines& scratch, bool last) {
  Editor editor(lines, scratch);
  switch (kind_) {
    case StepKind::kDrop:
      drop(editor, lines.text());
      break;
    case StepKind::kKeep:
      keep(editor, lines.text());
      break;
    case StepKind::kMask:
      mask(editor, lines.text());
      break;
    case StepKind::kSort:
      sort(editor, lines.text(), last);
      break;
  }
  editor.finish();
}

void StepFilter::remove(Editor& editor, Span lines) {
  if (lines.begin >= lines.end) return;
  LineCursor& cursor = editor.edit_at(lines.begin);
  if (!observer_) touched_ += cursor.advance_to(lines.end);
  for (; cursor.offset() < lines.end; ++touched_) {
    const uint64_t number = cursor.number();
    observer_({index_, number, ReadableLine(cursor.take_line()).text(), true});
  }
}

void StepFilter::drop_with_following(Editor& editor, std::string_view text, size_t begin,
                                     uint64_t count) {
  const Span lines = {begin, begin + offset_after_lines(text.substr(begin), count)};
  still_to_drop_ = count - count_newlines(lines.of(text));
  remove(editor, lines);
}

void StepFilter::drop(Editor& editor, std::string_view text) {
  drop_with_following(editor, text, 0, still_to_drop_);
  LineFinder finder(*pattern_, text);
  for (const auto& part : scope_.parts_of(text)) {
    for (auto line = finder.next(part.lines.begin, part.lines.end); line;
         line = finder.next(line->end, part.lines.end)) {
      drop_with_following(editor, text, line->begin, 1 + following_);
    }
  }
}

void StepFilter::keep(Editor& editor, std::string_view text) {
  LineFinder finder(*pattern_, text);
  for (const auto& part : scope_.parts_of(text)) {
    for (size_t at = part.lines.begin; at < part.lines.end;) {
      const Span kept =
          finder.next(at, part.lines.end).value_or(Span{part.lines.end, part.lines.end});
      remove(editor, {at, kept.begin});
      at = kept.end;
    }
  }
}

void StepFilter::mask(Editor& editor, std::string_view text) {
  LineFinder finder(*pattern_, text);
  for (const auto& part : scope_.parts_of(text)) {
    for (auto found = finder.next(part.lines.begin, part.lines.end); found;
         found = finder.next(found->end, part.lines.end)) {
      const ReadableLine line(without_newline(text, *found));
      std::vector<Span> spans = pattern_->captures(line.text());
      if (spans.empty()) continue;
      include_blanks(spans, line.text());
      LineCursor& cursor = editor.edit_at(found->begin);
      editor.result().append_line(line.to_stored(with_marks(line.text(), spans)), cursor.number());
      if (observer_) observer_({index_, cursor.number(), line.text(), false, std::move(spans)});
      touched_ += cursor.advance_to(found->end);
    }
  }
}

void StepFilter::sort(Editor& editor, std::string_view text, bool last) {
  for (const auto& part : scope_.parts_of(text)) {
    touched_ += editor.edit_at(part.lines.begin).advance_to(part.lines.end, &unsorted_);
    // Each line also costs its place in the list that is sorted.
    if (unsorted_.text().size() + 16 * unsorted_.count() > kSortLimit) {
      throw BadOutput(
          fmt::format("'sort' would hold more than its limit of {}; give the step a scope, or sort "
                      "in the command",
                      format_bytes(kSortLimit)));
    }
    if (part.closes) release_sorted(editor);
  }
  if (last && !unsorted_.empty()) release_sorted(editor);
}

void StepFilter::release_sorted(Editor& editor) {
  std::vector<std::pair<std::string_view, uint64_t>> lines;
  lines.reserve(unsorted_.count());
  for (LineCursor cursor(unsorted_); !cursor.at_end();) {
    const uint64_t number = cursor.number();
    lines.emplace_back(cursor.take_line(), number);
  }
  std::ranges::sort(lines, [](const auto& a, const auto& b) {
    const auto order = order_by_value(a.first, b.first);
    return order != 0 ? order < 0 : a < b;
  });
  editor.edit_at(0);
  for (const auto& [line, number] : lines) editor.result().append_line(line, number);
  unsorted_.clear();
}

}  // namespace assay
