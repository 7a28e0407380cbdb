#include "audit/step_trace.h"

#include <algorithm>

#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

// Follows one line as masks replace parts of it with marks.
class MaskedLine {
 public:
  void add(const Hidden& hidden, LineTrace& trace) {
    std::vector<Span> printed;
    printed.reserve(hidden.masked.size());
    for (const Span& span : hidden.masked) {
      printed.push_back({printed_offset(span.begin), printed_offset(span.end)});
    }
    std::vector<Span> marks = printed;
    for (const Span& old : marks_) {
      const auto swallows = [&](Span span) {
        return span.begin <= old.begin && old.end <= span.end;
      };
      if (std::ranges::none_of(printed, swallows)) marks.push_back(old);
    }
    for (const Span& span : printed) claim(span, hidden.step, trace.masked);
    std::ranges::sort(marks, {}, &Span::begin);
    std::ranges::sort(trace.masked, {}, [](const MaskedPart& part) { return part.span.begin; });
    marks_ = std::move(marks);
  }

 private:
  size_t printed_offset(size_t offset) const {
    for (const Span& mark : marks_) {
      if (offset <= mark.begin) break;
      offset = offset + (mark.end - mark.begin) - kReadableMark.size();
    }
    return offset;
  }

  // What an earlier step hid stays that step's.
  void claim(Span span, size_t step, std::vector<MaskedPart>& parts) const {
    for (const Span& old : marks_) {
      if (old.end <= span.begin || old.begin >= span.end) continue;
      if (old.begin > span.begin) parts.push_back({{span.begin, old.begin}, step});
      span.begin = old.end;
    }
    if (span.begin < span.end) parts.push_back({span, step});
  }

  std::vector<Span> marks_;  // the printed text for which each mark now stands
};

}  // namespace

StepTrace trace_steps(ByteSource& source, const Reading& reading, size_t first) {
  StepTrace trace;
  std::map<uint64_t, MaskedLine> masked;
  size_t join = first;
  while (join < reading.steps.size() && reading.steps[join].kind != StepKind::kJoin) ++join;
  Normalizer normalizer(reading.steps, reading.paths, [&](const Hidden& hidden) {
    if (hidden.step < first || hidden.step > join) return;
    LineTrace& line = trace.lines[hidden.line];
    if (hidden.dropped) {
      line.dropped_by = hidden.step;
    } else {
      masked[hidden.line].add(hidden, line);
    }
  });
  normalizer.for_each_block(source, [](const Lines&) { return true; });
  for (const StepFilter& step : normalizer.steps()) {
    if (step.scope().never_closed()) trace.unclosed.push_back(trace.lines_touched.size());
    trace.lines_touched.push_back(step.lines_touched());
  }
  return trace;
}

void for_each_traced_line(ByteSource& source, const Reading& reading, size_t first,
                          const std::function<void(uint64_t, std::string_view)>& visit) {
  std::vector<Step> earlier = reading.steps;
  earlier.resize(first);
  Normalizer(earlier, reading.paths).for_each_block(source, [&](const Lines& lines) {
    for (LineCursor cursor(lines); !cursor.at_end();) {
      const uint64_t number = cursor.number();
      visit(number, ReadableLine(cursor.take_line()).text());
    }
    return true;
  });
}

}  // namespace assay
