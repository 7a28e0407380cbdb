#include "judge/bounds_warnings.h"

#include <algorithm>

#include "compare/blocks.h"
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
  const auto source = open();
  Input input(*source, reading);
  const Calibration blocks = find_blocks(input, reading, policy);
  BoundsFinder finder(policy, reading, blocks);
  const auto again = open();
  const auto numbers = read_numbers(*again, reading, finder);
  for (const OutputNumber* number = nullptr; unused > 0 && (number = numbers->next());) {
    if (!number->entry || used[*number->entry]) continue;
    used[*number->entry] = true;
    --unused;
  }
}

// The place alone would not name the entry, since a whole rule may stand on one line.
std::string subject_of(const FieldBounds& entry) {
  return printable(to_string(entry.where) + ": the bounds for " + describe_subject(entry));
}

bool captures_only_some_numbers(const Pattern& pattern, const OutputFile& file,
                                const Reading& reading) {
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
      uint64_t captured = 0;
      size_t counted_until = 0;  // since one group may lie in another
      for (const Span group : captures_in_stored(pattern, line)) {
        if (group.begin >= counted_until) captured += count_numbers_in(group.of(line));
        counted_until = std::max(counted_until, group.end);
      }
      found = captured > 0 && count_numbers_in(line) > captured;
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

BoundsUse find_bounds_use(const Outputs& outputs, const CheckSpec& spec, const Policy& policy) {
  BoundsUse use;
  std::vector<Warning>& warnings = use.warnings;
  std::vector<bool> used(policy.fields.size());
  for (const OutputFile& file : outputs.files) {
    mark_used_entries([&] { return open_output(file); }, reading_of(file.name, spec, outputs.paths),
                      policy, used);
  }
  for (size_t i = 0; i < used.size(); ++i) {
    const std::string subject = subject_of(policy.fields[i]);
    if (used[i]) {
      use.found_fields.push_back(subject);
      continue;
    }
    use.dead_fields.push_back(&policy.fields[i]);
    warnings.push_back({WarningKind::kDeadStep,
                        subject + " apply to no number; fix the entry, or remove it", subject});
  }
  for (const LineBounds& entry : policy.lines) {
    if (const auto warning = misplaced_lines(entry, outputs, spec)) {
      warnings.push_back(*warning);
      continue;
    }
    const Pattern pattern(entry.match);
    const auto captures = [&](const OutputFile& file) {
      return captures_only_some_numbers(pattern, file, reading_of(file.name, spec, outputs.paths));
    };
    if (pattern.group_count() == 0 || std::ranges::none_of(outputs.files, captures)) continue;
    warnings.push_back(
        {WarningKind::kWholeLine,
         printable(fmt::format("{}: '{}' loosens every number on its lines, not only the one that "
                               "it captures; for that, move the entry to 'fields'",
                               to_string(entry.where), entry.match)),
         to_string(entry.where)});
  }
  return use;
}

std::vector<Warning> dead_field_doubts(const BoundsUse& use, const Policy& policy,
                                       const Comparison& comparison, const CompareUnder& compare) {
  if (use.dead_fields.empty() || !comparison.tolerated()) return {};
  const Policy only_entries = {
      .kind = PolicyKind::kTolerance, .lines = policy.lines, .fields = policy.fields};
  if (compare(only_entries).agree) return {};
  std::vector<Warning> doubts;
  for (const FieldBounds* entry : use.dead_fields) {
    const std::string subject = subject_of(*entry);
    doubts.push_back({WarningKind::kDeadField,
                      subject + " apply to no number, and the general bounds absorbed a "
                                "difference; fix the entry, or remove it",
                      subject});
  }
  return doubts;
}

}  // namespace assay
