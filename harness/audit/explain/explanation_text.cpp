#include <algorithm>

#include "audit/audit_text.h"
#include "report/terminal/layout.h"

namespace assay {
namespace {

void add_step_legend(std::string& text, const ExplainedOutput& output, const Palette& palette) {
  if (output.steps.empty()) add_line(text, 2, palette.faint("no steps apply"));
  for (size_t i = 0; i < output.steps.size(); ++i) {
    const Step& step = output.steps[i];
    const uint64_t touched = output.lines_touched[i];
    const std::string unit =
        step.kind == StepKind::kDropField && output.format != Format::kText ? "field" : "line";
    add_line(text, 2,
             fmt::format("step {}  {}  {}{}", i + 1, one_line(describe(step)),
                         touched > 0 ? count_of(touched, unit) : palette.caution("no " + unit),
                         step.why.empty() ? "" : palette.faint("  # " + one_line(step.why))));
    if (step.kind == StepKind::kJoin && i + 1 < output.steps.size())
      add_line(text, 10, palette.faint("what later steps hide is not marked below"));
    if (std::ranges::count(output.unclosed, i) > 0) {
      add_line(text, 10, palette.bad("its 'until' never matched, so its scope runs to the end"));
    }
  }
}

void add_columns(std::string& text, const ExplainedOutput& output) {
  if (output.columns.empty()) return;
  std::vector<std::string> names;
  names.reserve(output.columns.size());
  for (const LogColumn& column : output.columns)
    names.push_back(one_line(column.name) + (column.hidden ? " (hidden)" : ""));
  add_line(text, 2,
           fmt::format("its tables have {}: {}{}", count_of(output.column_count, "field"),
                       join(names, ", "),
                       names.size() < output.column_count ? ", …; --all shows the rest" : ""));
}

// The margin is assay's alone, so a program that prints «these» cannot pass for masked.
std::string margin_of(const ExplainedLine& line) {
  if (line.dropped_by) return fmt::format("drop {}", *line.dropped_by + 1);
  std::vector<std::string> steps;
  for (const LinePart& part : line.parts) {
    if (!part.masked_by) continue;
    std::string step = std::to_string(*part.masked_by + 1);
    if (std::ranges::count(steps, step) == 0) steps.push_back(std::move(step));
  }
  return steps.empty() ? "" : "mask " + join(steps, ",");
}

void add_explained_lines(std::string& text, const ExplainedOutput& output, const Palette& palette) {
  const size_t digits = std::to_string(output.line_count).size();
  size_t margin = 0;
  for (const ExplainedLine& line : output.lines) margin = std::max(margin, margin_of(line).size());
  uint64_t next = 1;
  const auto skip_to = [&](uint64_t number) {
    if (number <= next) return;
    add_line(text, 4 + digits + margin,
             palette.faint(
                 fmt::format(" … {}; --all shows them", count_of(number - next, "more line"))));
  };
  for (const ExplainedLine& line : output.lines) {
    skip_to(line.number);
    next = line.number + 1;
    std::string body;
    for (const LinePart& part : line.parts) {
      body += part.masked_by ? palette.marked("«" + part.text + "»") : part.text;
    }
    add_line(text, 2,
             fmt::format("{:>{}}  {} | {}", line.number, digits,
                         palette.caution(padded(margin_of(line), margin)),
                         line.dropped_by ? palette.faint(body) : body));
  }
  skip_to(output.line_count + 1);
}

}  // namespace

std::string render_explanation(const Explanation& explanation, const Palette& palette) {
  std::string text;
  const std::string side = fmt::format(
      "{} on {}", label_of(explanation.benchmark, explanation.mode), explanation.variant);
  if (explanation.failure) {
    add_line(text, 0, palette.bad(one_line(side + " " + *explanation.failure, 400)));
  }
  for (const ExplainedOutput& output : explanation.outputs) {
    add_line(text, 0,
             palette.strong(one_line(output.name + " of " + side)) +
                 palette.faint(", from run " + one_line(explanation.run)));
    if (output.format != Format::kText) {
      add_line(text, 2,
               fmt::format("its format is {}, with {}", name_of(output.format),
                           count_of(output.line_count, "field")));
    }
    add_columns(text, output);
    add_step_legend(text, output, palette);
    text += '\n';
    if (output.line_count == 0) add_line(text, 2, palette.caution("it is empty"));
    add_explained_lines(text, output, palette);
    text += '\n';
  }
  return text;
}

}  // namespace assay
