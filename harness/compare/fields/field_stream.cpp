#include "compare/fields/field_stream.h"

#include <algorithm>

#include "base/error.h"
#include "compare/formats/formats.h"
#include "compare/host.h"
#include "compare/steps/line_order.h"

namespace assay {

bool sorts_rows(const Step& step) {
  return step.kind == StepKind::kSort && step.scope == Scope() && step.pattern.empty();
}

template <class Call>
auto FieldStream::naming_side(Call call) const {
  try {
    return call();
  } catch (const BadOutput& bad) {
    throw BadOutput(side_ + bad.what());
  }
}

FieldStream::FieldStream(Input& input, const Reading& reading, std::string side,
                         FieldObserver observer)
    : reading_(reading),
      side_(std::move(side)),
      observer_(std::move(observer)),
      touched_(reading.steps.size()) {
  reader_ = naming_side([&] { return open_reader(input, reading); });
}

std::optional<size_t> FieldStream::step_that_hides(const Field& field) const {
  for (size_t i = 0; i < reading_.steps.size() && !field.name.empty(); ++i) {
    const Step& step = reading_.steps[i];
    if (step.kind == StepKind::kDropField && field.is_named(step.pattern)) return i;
  }
  return std::nullopt;
}

const Section* FieldStream::next() {
  in_sorted_.reset();
  for (shown_.clear(); shown_.empty();) {
    section_ = {};
    if (!naming_side([&] { return reader_->next_section(section_); })) return nullptr;
    for (size_t i = 0; i < section_.fields.size(); ++i) {
      const std::optional<size_t> step = step_that_hides(section_.fields[i]);
      if (observer_) observer_(section_, section_.fields[i], step);
      if (step) ++touched_[*step];
      if (!step) shown_.push_back(i);
    }
  }
  const auto sort = std::ranges::find_if(reading_.steps, sorts_rows);
  if (section_.is_table && sort != reading_.steps.end())
    sort_rows(static_cast<size_t>(sort - reading_.steps.begin()));
  return &section_;
}

std::vector<size_t> FieldStream::shown_by_title() const {
  std::vector<size_t> columns = shown_;
  std::ranges::sort(columns, {},
                    [&](size_t i) -> const std::string& { return section_.fields[i].group; });
  return columns;
}

void FieldStream::sort_rows(size_t step) {
  const std::vector<size_t> columns = shown_by_title();
  struct Row {
    std::string key;
    std::string text;
    uint64_t line;
  };
  std::vector<Row> all;
  Rows rows;
  Cells cells;
  for (size_t bytes = 0; read(1024, rows), rows.count > 0;) {
    RowWalk walk(rows.lines);
    for (LineCursor cursor(rows.lines); !cursor.at_end();) {
      split(walk, cells);
      Row& row = all.emplace_back(Row{"", std::string(cursor.take_line()), walk.line()});
      for (const size_t column : columns) row.key.append(cells[column].text).append("\t|\t");
      if ((bytes += row.text.size() + 16) > kHeldTextLimit)
        throw BadOutput(side_ + "'sort' would hold more than its limit of " +
                        format_bytes(kHeldTextLimit));
    }
  }
  std::ranges::stable_sort(all, sorts_before, &Row::key);
  sorted_.clear();
  for (const Row& row : all) sorted_.append_line(row.text, row.line);
  in_sorted_.emplace(sorted_);
  touched_[step] += all.size();
}

void FieldStream::read(size_t count, Rows& rows) {
  if (!section_.unsupported.empty()) throw UnsupportedField(section_.unsupported);
  rows.count = 0;
  rows.bytes.resize(0);
  rows.lines.clear();
  if (!in_sorted_) return naming_side([&] { reader_->read(count, rows); });
  const size_t end = in_sorted_->offset() + offset_after_lines(in_sorted_->rest(), count);
  rows.count = in_sorted_->advance_to(end, &rows.lines);
}

void FieldStream::split(RowWalk& walk, Cells& cells) const {
  try {
    reader_->split(walk.next(), cells);
  } catch (const BadOutput& bad) {
    throw BadOutput(fmt::format("{}line {} {}", side_, walk.line(), bad.what()));
  }
  if (section_.element.kind == Element::Kind::kString) cells[0].is_string = true;
}

StepOutcomes FieldStream::step_outcomes() const {
  StepOutcomes outcomes = {touched_, std::vector<bool>(touched_.size())};
  reader_->report_steps(outcomes);
  return outcomes;
}

}  // namespace assay
