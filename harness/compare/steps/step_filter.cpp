#include "compare/steps/step_filter.h"

#include <algorithm>

#include "compare/steps/line_order.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

// Masks may have hidden any amount of the lines that are gathered. Past this, all of it is
// forgotten.
constexpr size_t kMostMasked = 8'000'000;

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

// What each mark stands for once `spans` are masked too, given what the `earlier` ones stand for.
std::string masked_by(std::string_view line, const std::vector<Span>& spans,
                      std::string_view earlier) {
  std::string masked;
  auto span = spans.begin();
  size_t mark = line.find(kReadableMark);
  while (span != spans.end() || mark != std::string_view::npos) {
    const bool is_new = span != spans.end() && span->begin <= mark;
    const Span part = is_new ? *span++ : Span{mark, mark + kReadableMark.size()};
    size_t at = part.begin;
    for (; mark < part.end; mark = line.find(kReadableMark, at)) {
      if (earlier.empty()) return "";
      masked.append(Span{at, mark}.of(line)).append(take_masked(earlier));
      at = mark + kReadableMark.size();
    }
    masked.append(Span{at, part.end}.of(line)).push_back('\n');
  }
  return masked;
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

  const Lines& source() const { return lines_; }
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
      scope_(step.scope),
      last_(static_cast<size_t>(step.last)) {
  if (kind_ == StepKind::kDropField) {
    field_ = step.pattern;
    tables_.emplace(std::vector{field_});
  } else if (kind_ == StepKind::kRemove) {
    pattern_.emplace("(" + step.pattern + ")");  // the whole match, whatever groups it has
  } else if (!step.pattern.empty()) {
    pattern_.emplace(step.pattern);
  }
}

void StepFilter::apply(Lines& lines, Lines& scratch, bool last) {
  Editor editor(lines, scratch);
  switch (kind_) {
    case StepKind::kDrop:
      drop(editor, lines.text());
      break;
    case StepKind::kKeep:
      last_ > 0 ? keep_last(editor, lines.text(), last) : keep(editor, lines.text());
      break;
    case StepKind::kMask:
    case StepKind::kRename:
    case StepKind::kRemove:
      edit_matches(editor, lines.text());
      break;
    case StepKind::kSort:
    case StepKind::kJoin:
      gather(editor, lines.text(), last);
      break;
    case StepKind::kDropField:
      drop_field(editor, lines.text());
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

void StepFilter::edit_matches(Editor& editor, std::string_view text) {
  LineFinder finder(*pattern_, text);
  for (const auto& part : scope_.parts_of(text)) {
    for (auto found = finder.next(part.lines.begin, part.lines.end); found;
         found = finder.next(found->end, part.lines.end)) {
      const ReadableLine line(without_newline(text, *found));
      std::vector<Span> spans = pattern_->captures(line.text());
      if (kind_ == StepKind::kMask) {
        replace_with_marks(editor, *found, line, std::move(spans));
      } else {
        rename_or_remove(editor, *found, line, std::move(spans));
      }
    }
    if (!part.closes) continue;
    names_.clear();
    names_bytes_ = 0;
  }
}

std::string StepFilter::mark_for(std::string_view name) {
  constexpr size_t kBytesOfAnEntry = 80;
  auto known = names_.find(name);
  if (known == names_.end()) {
    require_room(names_bytes_ += name.size() + kBytesOfAnEntry);
    known = names_.emplace(name, names_.size() + 1).first;
  }
  return rename_mark(index_ + 1, known->second);
}

void StepFilter::rename_or_remove(Editor& editor, Span line, const ReadableLine& readable,
                                  std::vector<Span> spans) {
  std::erase_if(spans, [](const Span& span) { return span.begin == span.end; });
  if (spans.empty()) return;
  const std::string_view text = readable.text();
  const std::vector<Span> matches = spans;
  if (kind_ == StepKind::kRename) include_blanks(spans, text);
  std::string edited;
  std::vector<size_t> left_behind;
  size_t at = 0;
  for (size_t i = 0; i < spans.size(); at = spans[i++].end) {
    const size_t before = edited.append(Span{at, spans[i].begin}.of(text)).size();
    if (kind_ == StepKind::kRename) {
      // Padding changes with the width of a name, so one blank is left of it.
      if (spans[i].begin < matches[i].begin && spans[i].begin > 0) edited += ' ';
      edited += mark_for(matches[i].of(text));
      if (spans[i].end > matches[i].end && spans[i].end < text.size()) edited += ' ';
    }
    left_behind.push_back(edited.size() - before);
  }
  edited.append(text.substr(at));
  const bool takes_a_mask = std::ranges::any_of(
      matches, [&](const Span& match) { return contains(match.of(text), kReadableMark); });
  LineCursor& cursor = editor.edit_at(line.begin);
  editor.result().append_line(readable.to_stored(edited), cursor.number(),
                              takes_a_mask ? "" : cursor.masked());
  if (observer_)
    observer_({index_, cursor.number(), text, false, std::move(spans), std::move(left_behind)});
  touched_ += cursor.advance_to(line.end);
}

void StepFilter::replace_with_marks(Editor& editor, Span line, const ReadableLine& readable,
                                    std::vector<Span> spans) {
  if (spans.empty()) return;
  include_blanks(spans, readable.text());
  LineCursor& cursor = editor.edit_at(line.begin);
  editor.result().append_line(readable.to_stored(with_marks(readable.text(), spans)),
                              cursor.number(), masked_by(readable.text(), spans, cursor.masked()));
  if (observer_)
    observer_({index_, cursor.number(), readable.text(), false, spans,
               std::vector(spans.size(), kReadableMark.size())});
  touched_ += cursor.advance_to(line.end);
}

void StepFilter::drop_field(Editor& editor, std::string_view text) {
  for (const TableRows& rows : tables_->scan(editor.source())) {
    std::vector<size_t> hidden;
    const TextTable& table = *rows.table;
    const auto is_named = [&](auto& field) { return field && field->is_named(field_); };
    for (size_t i = 0; i < table.columns.size(); ++i) {
      if (table.possible.empty() ? is_named(table.columns[i])
                                 : std::ranges::all_of(table.possible[i], is_named))
        hidden.push_back(i);
    }
    for (size_t at = rows.bytes.begin; at < rows.bytes.end && !hidden.empty();) {
      const Span line = {at, text.find('\n', at) + 1};
      const ReadableLine readable(without_newline(text, line));
      const std::vector<Span> cells = table_cells(readable.text(), kReadableMark);
      std::vector<Span> spans;
      for (const size_t i : hidden) {
        if (i < cells.size()) spans.push_back(cells[i]);
      }
      replace_with_marks(editor, line, readable, std::move(spans));
      at = line.end;
    }
  }
}

void StepFilter::keep_last(Editor& editor, std::string_view text, bool last) {
  const auto release = [&] {
    editor.edit_at(0);
    for (const auto& [line, number, masked] : latest_)
      editor.result().append_line(line, number, masked);
    latest_.clear();
    latest_bytes_ = 0;
  };
  LineFinder finder(*pattern_, text);
  for (const auto& part : scope_.parts_of(text)) {
    size_t at = part.lines.begin;
    for (; const auto found = finder.next(at, part.lines.end); at = found->end) {
      remove(editor, {at, found->begin});
      LineCursor& cursor = editor.edit_at(found->begin);
      const uint64_t number = cursor.number();
      const std::string_view masked = cursor.masked();
      latest_.push_back({std::string(cursor.take_line()), number, std::string(masked)});
      latest_bytes_ += latest_.back().size();
      require_room(latest_bytes_ + sizeof latest_.front() * latest_.size());
      if (latest_.size() <= last_) continue;
      const HeldLine& oldest = latest_.front();
      if (observer_) observer_({index_, oldest.number, ReadableLine(oldest.text).text(), true});
      ++touched_;
      latest_bytes_ -= oldest.size();
      latest_.pop_front();
    }
    remove(editor, {at, part.lines.end});
    if (part.closes) release();
  }
  if (last && !latest_.empty()) release();
}

void StepFilter::require_room(size_t bytes) const {
  if (bytes <= kHeldTextLimit) return;
  throw BadOutput(fmt::format(
      "'{0}' would hold more than its limit of {1}; give the step a scope, or {0} in the command",
      name_of(kind_), format_bytes(kHeldTextLimit)));
}

void StepFilter::gather(Editor& editor, std::string_view text, bool last) {
  const auto release = [&] {
    kind_ == StepKind::kSort ? release_sorted(editor) : release_joined(editor);
    gathered_.clear();
    forgets_masked_ = false;
  };
  for (const auto& part : scope_.parts_of(text)) {
    touched_ += editor.edit_at(part.lines.begin).advance_to(part.lines.end, &gathered_);
    forgets_masked_ = forgets_masked_ || gathered_.masked_bytes() > kMostMasked;
    if (forgets_masked_) gathered_.forget_masked();
    // Each line also costs its place in the list that is sorted.
    require_room(gathered_.text().size() + 16 * gathered_.count());
    if (part.closes) release();
  }
  if (last && !gathered_.empty()) release();
}

// Where a line was broken, the blanks around the break differ too, so every run becomes one.
void StepFilter::release_joined(Editor& editor) {
  std::string line;
  for (const char c : trim(gathered_.text())) {
    if (!is_blank(c) || line.back() != ' ') line += is_blank(c) ? ' ' : c;
  }
  editor.edit_at(0);
  editor.result().append_line(line, LineCursor(gathered_).number());
}

void StepFilter::release_sorted(Editor& editor) {
  NumberedLines lines;
  lines.reserve(gathered_.count());
  for (LineCursor cursor(gathered_); !cursor.at_end();) {
    const uint64_t number = cursor.number();
    lines.emplace_back(cursor.take_line(), number);
  }
  pattern_ ? sort_by_key(lines, *pattern_) : sort_lines(lines);
  editor.edit_at(0);
  for (const auto& [line, number] : lines) {
    const auto offset = static_cast<size_t>(line.data() - gathered_.text().data());
    editor.result().append_line(line, number, gathered_.masked_at(offset));
  }
}

}  // namespace assay
