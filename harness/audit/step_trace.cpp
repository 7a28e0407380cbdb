#include "audit/step_trace.h"

#include <algorithm>

#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

// Follows one line as steps replace parts of it. Each step reports places in the line as the
// earlier steps left it, and this turns them into places in the line as it was printed.
class MaskedLine {
 public:
  void add(const Hidden& hidden, LineTrace& trace) {
    std::vector<Edit> edits;
    for (size_t i = 0; i < hidden.masked.size(); ++i) {
      const Span span = hidden.masked[i];
      const size_t begin = printed_offset(span.begin, true);
      edits.push_back(
          {{begin, std::max(begin, printed_offset(span.end, false))}, hidden.left_behind[i]});
      claim(edits.back().printed, hidden.step, trace.masked);
    }
    const std::vector<Edit> added = edits;
    std::ranges::copy_if(edits_, std::back_inserter(edits), [&](const Edit& old) {
      return std::ranges::none_of(added, [&](const Edit& edit) {
        return edit.printed.begin <= old.printed.begin && old.printed.end <= edit.printed.end;
      });
    });
    std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.printed.begin; });
    std::ranges::sort(trace.masked, {}, [](const MaskedPart& part) { return part.span.begin; });
    edits_ = std::move(edits);
  }

 private:
  // The part `printed` of the line now has a mark of `left_behind` bytes in its place.
  struct Edit {
    Span printed;
    size_t left_behind = 0;
  };

  // The offset in the printed line for one in the edited line. An offset inside a mark moves out to
  // the start of what the mark replaced if `is_begin`, and else to its end.
  size_t printed_offset(size_t offset, bool is_begin) const {
    for (const auto& [printed, left_behind] : edits_) {
      const size_t mark_end = printed.begin + left_behind;
      if (offset < printed.begin || (offset == printed.begin && !is_begin)) break;
      if (offset < mark_end) return is_begin ? printed.begin : printed.end;
      offset = offset - mark_end + printed.end;
    }
    return offset;
  }

  // Adds the parts of `span` that no earlier step hid, as hidden by `step`.
  void claim(Span span, size_t step, std::vector<MaskedPart>& parts) const {
    for (const auto& [old, left_behind] : edits_) {
      if (old.end <= span.begin || old.begin >= span.end) continue;
      if (old.begin > span.begin) parts.push_back({{span.begin, old.begin}, step});
      span.begin = old.end;
    }
    if (span.begin < span.end) parts.push_back({span, step});
  }

  std::vector<Edit> edits_;  // in order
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
