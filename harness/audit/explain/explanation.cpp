#include "audit/explain/explanation.h"

#include <algorithm>
#include <deque>

#include "audit/step_trace.h"
#include "base/encoding.h"
#include "compare/fields/field_stream.h"

namespace assay {
namespace {

constexpr size_t kStretchStart = 20;
constexpr size_t kStretchEnd = 5;
constexpr size_t kMostExplainedLines = 1000;
constexpr size_t kLongestPart = 200;
constexpr size_t kMostParts = 100;
constexpr size_t kMostColumns = 100;

// Both ends stay, since either may touch a mask.
std::string shortened_part(std::string_view text) {
  if (text.size() <= kLongestPart) return printable(text);
  return printable(text.substr(0, character_start(text, kLongestPart / 2))) + "…" +
         printable(text.substr(character_start(text, text.size() - kLongestPart / 2)));
}

ExplainedLine explained_line(uint64_t number, std::string_view text, const LineTrace& trace,
                             bool whole) {
  ExplainedLine line = {.number = number, .dropped_by = trace.dropped_by};
  const auto add = [&](std::string_view part, std::optional<size_t> step) {
    if (!part.empty()) line.parts.push_back({whole ? printable(part) : shortened_part(part), step});
  };
  size_t at = 0;
  for (const MaskedPart& part : trace.masked) {
    if (!whole && line.parts.size() >= kMostParts) {
      add("…", std::nullopt);
      return line;
    }
    // The padding goes with the mask, but marking it would only blur what the pattern took.
    const std::string_view value = trim(part.span.of(text));
    if (value.empty()) continue;
    const auto begin = static_cast<size_t>(value.data() - text.data());
    add(Span{at, begin}.of(text), std::nullopt);
    add(value, part.step);
    at = begin + value.size();
  }
  add(text.substr(at), std::nullopt);
  return line;
}

bool fared_alike(const LineTrace& a, const LineTrace& b) {
  return a.dropped_by == b.dropped_by &&
         std::ranges::equal(a.masked, b.masked, {}, &MaskedPart::step, &MaskedPart::step);
}

// Each field is shown as a line.
void explain_fields(Input& input, const Reading& reading, bool whole, ExplainedOutput& output) {
  const auto add = [&](const Section& section, const Field& field, std::optional<size_t> step) {
    ++output.line_count;
    if (!whole && output.lines.size() >= kMostExplainedLines) return;
    const std::string name = field.name.empty() ? "" : one_line(field.name) + ": ";
    output.lines.push_back({output.line_count, {{name + one_line(section.description())}}, step});
  };
  FieldStream stream(input, reading, "", add);
  while (stream.next()) {
  }
  const StepOutcomes steps = stream.step_outcomes();
  output.lines_touched = steps.touched;
  if (steps.unclosed) output.unclosed = {*steps.unclosed};
}

}  // namespace

ExplainedOutput explain_output(const std::string& name, const OpenOutput& open,
                               const Reading& reading, bool whole,
                               const std::vector<std::string>& named_fields) {
  ExplainedOutput output = {.name = name, .format = reading.format, .steps = reading.steps};
  const auto source = open();
  Input input(*source, reading);
  output.format = input.format();
  if (output.format != Format::kText) {
    explain_fields(input, reading, whole, output);
    return output;
  }
  const StepTrace trace = trace_steps(*open(), reading);
  output.lines_touched = trace.lines_touched;
  output.unclosed = trace.unclosed;
  output.columns = columns_of_log(*open(), reading, named_fields);
  output.column_count = output.columns.size();
  if (!whole && output.columns.size() > kMostColumns) output.columns.resize(kMostColumns);

  const LineTrace untouched;
  const LineTrace* earlier = &untouched;
  size_t stretch = 0;
  std::deque<ExplainedLine> tail;
  const auto end_stretch = [&] {
    std::ranges::move(tail, std::back_inserter(output.lines));
    tail.clear();
    stretch = 0;
  };
  for_each_traced_line(*open(), reading, 0, [&](uint64_t number, std::string_view text) {
    output.line_count = number;
    if (!whole && output.lines.size() >= kMostExplainedLines) return;
    const auto found = trace.lines.find(number);
    const LineTrace& fate = found == trace.lines.end() ? untouched : found->second;
    if (!fared_alike(*std::exchange(earlier, &fate), fate)) end_stretch();
    if (whole || ++stretch <= kStretchStart) {
      output.lines.push_back(explained_line(number, text, fate, whole));
      return;
    }
    tail.push_back(explained_line(number, text, fate, whole));
    if (tail.size() > kStretchEnd) tail.pop_front();
  });
  end_stretch();
  return output;
}

}  // namespace assay
