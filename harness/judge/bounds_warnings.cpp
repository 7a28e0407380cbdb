#include "judge/bounds_warnings.h"

#include <algorithm>

#include "compare/input.h"
#include "compare/number_reader.h"
#include "judge/compare_outputs.h"
#include "store/outputs.h"

namespace assay {
namespace {

void mark_used_entries(const OpenOutput& open, const Reading& reading, const Policy& policy,
                       std::vector<bool>& used) {
  size_t unused = 0;
  for (size_t i = 0; i < used.size(); ++i)
    unused += !used[i] && applies_to_output(policy.fields[i], reading);
  if (unused == 0) return;
  const Calibration none;
  BoundsFinder finder(policy, reading, none);
  const auto source = open();
  const auto numbers = read_numbers(*source, reading, finder);
  for (const OutputNumber* number = nullptr; unused > 0 && (number = numbers->next());) {
    if (!number->entry || used[*number->entry]) continue;
    used[*number->entry] = true;
    --unused;
  }
}

Warning unused_entry(const FieldBounds& entry, std::string_view ending) {
  return {WarningKind::kDeadStep,
          printable(fmt::format("{}: the bounds for {} apply to no number{}",
                                to_string(entry.where), describe_subject(entry), ending)),
          to_string(entry.where)};
}

bool captures_a_number(const Pattern& pattern, const OutputFile& file, const Reading& reading) {
  const auto source = open_output(file);
  Input input(*source, reading);
  if (input.format() != Format::kText) return false;
  bool found = false;
  Normalizer(reading.steps, reading.paths).for_each_block(input, [&](const Lines& lines) {
    const std::string_view text = lines.text();
    LineFinder finder(pattern, text);
    for (auto span = finder.next(0, text.size()); span && !found;
         span = finder.next(span->end, text.size())) {
      const std::string_view line = without_newline(text, *span);
      found = std::ranges::any_of(captures_in_stored(pattern, line),
                                  [&](Span group) { return count_numbers_in(group.of(line)) > 0; });
    }
    return !found;
  });
  return found;
}

std::optional<Warning> misplaced_lines(const LineBounds& entry, const Outputs& outputs,
                                       const CheckSpec& spec) {
  bool has_log = false;
  for (const OutputFile& file : outputs.files) {
    const Reading reading = reading_of(file.name, spec, outputs.paths);
    if (format_of(file, reading) != Format::kText) continue;
    has_log = true;
    if (std::ranges::count(reading.steps, StepKind::kJoin, &Step::kind) == 0) continue;
    return Warning{WarningKind::kWholeLine,
                   printable(fmt::format("{}: after 'join', '{}' loosens every number that was "
                                         "joined; use 'fields' with 'match'",
                                         to_string(entry.where), entry.match)),
                   to_string(entry.where)};
  }
  if (has_log) return std::nullopt;
  return Warning{
      WarningKind::kDeadStep,
      printable(fmt::format(
          "{}: 'lines' applies only to text, and no output is read as text; use 'fields'",
          to_string(entry.where))),
      to_string(entry.where)};
}

}  // namespace

std::vector<Warning> bounds_warnings(const Outputs& outputs, const CheckSpec& spec,
                                     const Policy& policy) {
  std::vector<Warning> warnings;
  std::vector<bool> used(policy.fields.size());
  for (const OutputFile& file : outputs.files) {
    mark_used_entries([&] { return open_output(file); }, reading_of(file.name, spec, outputs.paths),
                      policy, used);
  }
  for (size_t i = 0; i < used.size(); ++i) {
    if (!used[i])
      warnings.push_back(unused_entry(policy.fields[i], "; fix the entry, or remove it"));
  }
  for (const LineBounds& entry : policy.lines) {
    if (const auto warning = misplaced_lines(entry, outputs, spec)) {
      warnings.push_back(*warning);
      continue;
    }
    const Pattern pattern(entry.match);
    const auto captures = [&](const OutputFile& file) {
      return captures_a_number(pattern, file, reading_of(file.name, spec, outputs.paths));
    };
    if (pattern.group_count() == 0 || std::ranges::none_of(outputs.files, captures)) continue;
    warnings.push_back(
        {WarningKind::kWholeLine,
         printable(fmt::format("{}: '{}' loosens every number on its lines, not only the one that "
                               "it captures; for that, move the entry to 'fields'",
                               to_string(entry.where), entry.match)),
         to_string(entry.where)});
  }
  return warnings;
}

std::vector<Warning> unused_bounds(const OpenOutput& open, const Reading& reading,
                                   const Policy& policy) {
  std::vector<bool> used(policy.fields.size());
  mark_used_entries(open, reading, policy, used);
  std::vector<Warning> warnings;
  for (size_t i = 0; i < used.size(); ++i) {
    if (!used[i] && applies_to_output(policy.fields[i], reading))
      warnings.push_back(unused_entry(policy.fields[i], " of this output"));
  }
  return warnings;
}

}  // namespace assay
