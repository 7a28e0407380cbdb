#include "audit/hidden_results.h"

#include <algorithm>
#include <map>

#include "audit/step_trace.h"
#include "suggest/noise/log_reader.h"
#include "suggest/noise/words.h"

namespace assay {
namespace {

// How far above a hidden line its heading is looked for.
constexpr uint64_t kHeadingReach = 100;

// A step that hides more than this is judged by its first numbers; one finding is enough.
constexpr size_t kMostHiddenNumbers = 200'000;

struct HiddenNumber {
  std::string text;
  std::pair<uint64_t, size_t> place;  // the line, and the value on it
  std::string excerpt;
};

// By step, then by the kind of line and the place on it; in the order printed.
using HiddenNumbers = std::map<std::pair<size_t, std::string>, std::vector<HiddenNumber>>;

// Nothing that is measured, and no version or flag, comes out the same to more digits.
constexpr size_t kRepeatableDigits = 4;

// A coarse clock may print many digits too, but they end in zeros.
bool is_finer_than_a_clock(std::string_view text) {
  return significant_digits(text) > kRepeatableDigits && !text.ends_with("00");
}

bool could_be_result(std::string_view line, const LineValue& value) {
  static const Pattern flag(R"((?:^|\s)-{1,2}[A-Za-z]\S*$)");
  const bool is_fine = significant_digits(value.span.of(line)) > kRepeatableDigits;
  if (!value.is_number() || words(Vocabulary::kVersion).matches(value.label)) return false;
  const std::string_view before = line.substr(0, value.span.begin);
  if (is_part_of_name(before, line.substr(value.span.end))) return false;
  const bool may_be_setting =
      (" " + value.label).ends_with(" v") ||
      flag.matches(before.substr(before.size() - std::min<size_t>(before.size(), 40)));
  if (may_be_setting && !(is_fine && contains(value.span.of(line), "."))) return false;
  return !may_hold_still(value, value.span.of(line));
}

// Adds the checksums on the line as values. The comparer takes them for words, but a checksum is
// often the only result that a program prints.
void add_digests(std::string_view line, std::vector<LineValue>& values) {
  static const Pattern digest(
      R"((?i)(?:checksum|hash|digest|\bcrc\w*|\bmd5\w*|\bsha\d+)\W+(0x[[:xdigit:]]+|[[:xdigit:]]{8,})\b)");
  static const Pattern of_the_build(R"((?i)\b(?:git|commit|build|revision)\b)");
  if (of_the_build.matches(line)) return;
  for (const Span& span : digest.captures(line)) {
    const auto is_here = [&](const LineValue& value) { return value.span.begin == span.begin; };
    if (std::ranges::none_of(values, is_here)) values.push_back({.span = span, .label = "digest"});
  }
}

std::optional<size_t> step_hiding(const LineTrace& trace, Span span) {
  const auto part = std::ranges::partition_point(
      trace.masked, [&](const MaskedPart& masked) { return masked.span.end <= span.begin; });
  return part != trace.masked.end() && part->span.begin < span.end ? part->step : trace.dropped_by;
}

// Adds the numbers that could be results, and that the steps from `first` to the next `join` hide.
void add_hidden_numbers(const OpenOutput& open, const Reading& reading, size_t first,
                        HiddenNumbers& numbers) {
  const StepTrace trace = trace_steps(*open(), reading, first);
  if (trace.lines.empty()) return;
  std::vector<size_t> counts(reading.steps.size());
  LogReader reader;
  for_each_traced_line(*open(), reading, first, [&](uint64_t number, std::string_view line) {
    const auto next = trace.lines.lower_bound(number);
    if (next == trace.lines.end() || next->first - number > kHeadingReach) {
      reader = {};
      return;
    }
    std::vector<LineValue> values = reader.read(line).values;
    if (next->first != number) return;
    add_digests(line, values);
    const std::string excerpt = one_line(trim(line), 60);
    for (size_t place = 0; place < values.size(); ++place) {
      const LineValue& value = values[place];
      const std::optional<size_t> step = step_hiding(next->second, value.span);
      if (!step || !could_be_result(line, value)) continue;
      // Registers, labels and ids repeat, and are what `rename` is for.
      if (reading.steps[*step].kind == StepKind::kRename && !contains(value.span.of(line), "."))
        continue;
      if (++counts[*step] > kMostHiddenNumbers) continue;
      numbers[{*step, fmt::format("{} {} {}", values[0].label, value.label, place)}].push_back(
          {std::string(value.span.of(line)), {number, place}, excerpt});
    }
  });
}

HiddenNumbers hidden_numbers(const OpenOutput& open, const Reading& reading) {
  HiddenNumbers numbers;
  for (size_t step = 0; step < reading.steps.size(); ++step) {
    if (step == 0 || reading.steps[step - 1].kind == StepKind::kJoin)
      add_hidden_numbers(open, reading, step, numbers);
  }
  return numbers;
}

}  // namespace

std::vector<HiddenResults> find_hidden_results(const std::vector<OpenOutput>& runs,
                                               const Reading& reading, size_t real_runs) {
  if (runs.empty() || reading.steps.empty()) return {};
  HiddenNumbers stable = hidden_numbers(runs[0], reading);
  const HiddenNumbers printed = stable;
  for (size_t run = 1; run < runs.size(); ++run) {
    HiddenNumbers again = hidden_numbers(runs[run], reading);
    for (auto& entry : stable) {
      // A run that lacks some of these lines, as under another clock, says nothing about them.
      if (run >= real_runs && again[entry.first].size() < printed.at(entry.first).size()) continue;
      // Counted rather than paired, since threads may print in another order.
      std::map<std::string, size_t> left;
      for (const HiddenNumber& number : again[entry.first]) ++left[number.text];
      std::erase_if(entry.second, [&](const HiddenNumber& number) {
        if (run >= real_runs && real_runs > 1 && is_finer_than_a_clock(number.text)) return false;
        size_t& count = left[number.text];
        if (count == 0) return true;
        --count;
        return false;
      });
    }
  }
  std::map<size_t, std::vector<HiddenNumber>> by_step;
  for (const auto& [key, numbers] : stable) {
    // The first of a column of times is often zero. Only another clock tells of a later zero.
    const std::vector<HiddenNumber>& column = printed.at(key);
    const bool most_moved = 2 * numbers.size() < column.size();
    for (size_t i = 0; i < numbers.size(); ++i) {
      const bool may_be_time = runs.size() <= real_runs || numbers[i].place == column[i].place;
      if (!most_moved || !may_be_time || significant_digits(numbers[i].text) > 0)
        by_step[key.first].push_back(numbers[i]);
    }
  }
  std::vector<HiddenResults> found;
  found.reserve(by_step.size());
  for (const auto& [step, numbers] : by_step) {
    const HiddenNumber& first = *std::ranges::min_element(numbers, {}, &HiddenNumber::place);
    found.push_back({step, numbers.size(), first.place.first, first.text, first.excerpt});
  }
  return found;
}

}  // namespace assay
