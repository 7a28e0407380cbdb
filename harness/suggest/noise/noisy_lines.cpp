#include "suggest/noise/noisy_lines.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "suggest/noise/evidence.h"
#include "suggest/noise/line_pattern.h"
#include "suggest/noise/profiles.h"

namespace assay {
namespace {

// A clock that is read to this many digits does not repeat itself.
constexpr size_t kFineDigits = 5;

// One value on one line of one run.
struct ValueOccurrence {
  NoisyLine* line;
  size_t place;  // its index among the line's values
  std::string_view text;

  const LineValue& value() const { return line->read.values[place]; }
};

// All occurrences of "the same" value, by run: one place on one kind of line under one heading. For
// example, the number in each line "step N took X ms".
using ValueSlot = std::vector<std::vector<ValueOccurrence>>;

// Adds the lines of one run on which something might be noise.
void add_candidate_lines(const RunLines& lines, const RunResponses& responses, size_t run,
                         std::vector<NoisyLine>& candidates) {
  LogReader reader;
  RepeatedMeasurements repeats;
  std::optional<size_t> heading;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].size() > kLongestNoisyLine) {
      reader = {};
      continue;
    }
    LogLine read = reader.read(lines[index]);
    if (read.is_heading) heading = index;
    repeats.mark(lines[index], read.values);
    if (index < responses.size()) weigh_responses(lines[index], responses[index], read.values);
    if (read.is_row ||
        std::ranges::any_of(read.values, [](auto& v) { return v.meaning.noise.has_value(); })) {
      candidates.push_back({run, index, heading, std::move(read)});
    }
  }
}

// Whether the runs differ in the slot's values, in whatever order they were printed.
bool slot_moved(const ValueSlot& slot) {
  const auto texts = [](const std::vector<ValueOccurrence>& occurrences) {
    std::multiset<std::string_view> all;
    for (const ValueOccurrence& occurrence : occurrences) all.insert(occurrence.text);
    return all;
  };
  const auto first = texts(slot[0]);
  return std::ranges::any_of(slot, [&](const auto& run) { return texts(run) != first; });
}

// In a slot that moves, the indices of the occurrences that are results all the same. Such a value
// is equal in every run, and it is finely printed, or rises steadily like the time inside a
// simulation, or ignores a clock that the slot's other values follow.
std::set<size_t> still_results(const ValueSlot& slot) {
  const auto same_count = [&](const auto& run) { return run.size() == slot[0].size(); };
  const LineValue& value = slot[0][0].value();
  if (!value.is_number() || !std::ranges::all_of(slot, same_count)) return {};
  const bool is_reached =
      std::ranges::any_of(slot[0], [](auto& seen) { return seen.value().by_clock; });

  std::set<size_t> still;
  std::set<size_t> results;
  bool rising = true;
  double last = -1;
  for (size_t i = 0; i < slot[0].size(); ++i) {
    const std::string_view text = slot[0][i].text;
    const auto is_still = [&](const auto& run) {
      return run[i].text == text && !run[i].value().by_clock && !run[i].value().in_profile;
    };
    if (!std::ranges::all_of(slot, is_still)) continue;
    still.insert(i);
    if (is_reached && significant_digits(text) > 0) results.insert(i);
    if (significant_digits(text) >= kFineDigits) results.insert(i);
    const double number = std::strtod(std::string(text).c_str(), nullptr);
    rising = rising && number > last;
    last = number;
  }
  if (value.meaning.noise == NoiseKind::kMemory) return {};
  const bool most = 2 * still.size() >= slot[0].size();
  const bool is_doubtful = value.meaning.certainty != Certainty::kFirm && !value.in_column;
  if (is_doubtful && most && rising && still.size() >= 2) return still;
  return most || is_reached ? results : std::set<size_t>{};
}

// How a time with its unit is printed, such as two decimals and "sec". Empty for all else.
std::string format_of_time(const ValueOccurrence& seen) {
  const LineValue& value = seen.value();
  const size_t point = seen.text.find('.');
  if (value.meaning.noise != NoiseKind::kTime || value.unit_size == 0 || point == seen.text.npos)
    return "";
  // The text is part of its line, in which the unit follows.
  return std::to_string(seen.text.size() - point) +
         phrase_of({seen.text.data() + seen.text.size(), value.unit_size});
}

bool is_rising(const std::vector<ValueOccurrence>& occurrences) {
  const auto falls_or_stays = [](const ValueOccurrence& a, const ValueOccurrence& b) {
    return printed_number(a.text).value >= printed_number(b.text).value;
  };
  return occurrences.size() > 1 &&
         std::ranges::adjacent_find(occurrences, falls_or_stays) == occurrences.end();
}

// The columns and the formats of times in which some value moved. A time that held still in one of
// them is likely to be noise too.
struct MovingPlaces {
  std::set<std::string> columns;
  std::set<std::string> time_formats;
};

// Whether to hide a slot that held still, since it will probably move on another day or machine.
bool is_worth_a_guess(const std::vector<ValueOccurrence>& occurrences, const MovingPlaces& moving) {
  const LineValue& value = occurrences[0].value();
  const auto all = [&](const auto& test) { return std::ranges::all_of(occurrences, test); };
  const bool reads_zero = all([](auto& seen) { return significant_digits(seen.text) == 0; });
  if (value.meaning.noise == NoiseKind::kTime && value.is_number()) {
    // It held still under a clock whose every tick takes seconds. If it is a timer, it is one
    // that the clock does not reach, and only one that reads zero holds still in so many runs.
    if (value.held_still && !reads_zero) return false;
    if (value.in_column && moving.columns.contains(value.heading)) {
      return all([](auto& seen) { return significant_digits(seen.text) < kFineDigits - 1; });
    }
  }
  if (!all([](auto& seen) { return may_hold_still(seen.value(), seen.text); })) return false;
  if (value.is_number() && is_rising(occurrences))
    return false;  // as the time inside a simulation does
  if (value.meaning.certainty == Certainty::kFirm ||
      moving.time_formats.contains(format_of_time(occurrences[0])))
    return true;
  if (!value.is_number()) return all([&](auto& seen) { return seen.text == occurrences[0].text; });
  if (occurrences.size() > 1) return false;
  const bool alone = std::ranges::all_of(
      occurrences[0].line->read.values,
      [](const LineValue& other) { return other.is_index || other.meaning.noise; });
  // A time that its label says more about than "total" may be a result: "Impact time: 2.5 s".
  if (value.meaning.certainty == Certainty::kLikely)
    return alone && (reads_zero || is_neutral(value.label));
  return alone && reads_zero && contains(occurrences[0].text, ".") && value.unit_size > 0 &&
         !contains(value.label, "time");
}

// Also hides the day beside a time of day, since it moves too, only more slowly. Sorts `hidden`.
void complete_dates(NoisyLine& line) {
  const auto is_date = [&](size_t place) {
    return line.read.values[place].meaning.noise == NoiseKind::kDate;
  };
  std::set<size_t> hidden(line.hidden.begin(), line.hidden.end());
  for (const size_t place : line.hidden) {
    if (!is_date(place)) continue;
    if (place > 0 && is_date(place - 1)) hidden.insert(place - 1);
    if (place + 1 < line.read.values.size() && is_date(place + 1)) hidden.insert(place + 1);
  }
  line.hidden.assign(hidden.begin(), hidden.end());
}

}  // namespace

NoisyLine line_shown_noisy(size_t run, size_t index, std::string_view text,
                           const std::vector<LineValue>& shown) {
  NoisyLine noisy = {.run = run, .index = index, .moved = true};
  std::vector<LineValue>& values = noisy.read.values = values_on(text);
  for (const LineValue& noise : shown) {
    std::erase_if(values, [&](const LineValue& value) {
      return value.span.begin < noise.span.end && noise.span.begin < value.span.end;
    });
    values.emplace_back(noise).by_clock = true;
  }
  std::ranges::sort(values, {}, [](const LineValue& value) { return value.span.begin; });
  for (size_t place = 0; place < values.size(); ++place) {
    if (values[place].by_clock) noisy.hidden.push_back(place);
  }
  return noisy;
}

std::vector<NoisyLine> find_noisy_lines(const std::vector<RunLines>& runs,
                                        const std::vector<RunResponses>& responses) {
  std::vector<NoisyLine> lines;
  for (size_t run = 0; run < runs.size(); ++run)
    add_candidate_lines(runs[run], responses[run], run, lines);

  mark_profile_columns(runs, lines);

  std::map<std::string, ValueSlot> slots;
  std::map<std::string, std::string> heading_kinds;
  for (NoisyLine& line : lines) {
    const std::string& text = runs[line.run][line.index];
    const std::vector<LineValue>& values = line.read.values;
    const auto [heading, is_new] = heading_kinds.try_emplace(line.read.heading);
    if (is_new) heading->second = pattern_of_kind(line.read.heading);
    for (size_t place = 0; place < values.size(); ++place) {
      if (!values[place].meaning.noise) continue;
      // Only a value that could be either needs its heading to tell it from its namesakes.
      const bool firm = values[place].meaning.certainty == Certainty::kFirm;
      ValueSlot& slot =
          slots[(firm ? "" : heading->second) + '\n' +
                pattern_of(text, values, {place}, PatternExtent::kLastCapture).text()];
      slot.resize(runs.size());
      slot[line.run].push_back({&line, place, values[place].span.of(text)});
    }
  }
  // A kind of line that some run lacks has not been seen twice. It is a difference in itself.
  std::erase_if(slots, [](const auto& entry) {
    return std::ranges::any_of(entry.second, [](const auto& run) { return run.empty(); });
  });

  MovingPlaces moving;
  for (const auto& [key, slot] : slots) {
    const LineValue& value = slot[0][0].value();
    if (!slot_moved(slot)) continue;
    if (value.in_column) moving.columns.insert(value.heading);
    moving.time_formats.insert(format_of_time(slot[0][0]));
  }
  moving.time_formats.erase("");

  for (const auto& [key, slot] : slots) {
    const bool moved =
        slot_moved(slot) || std::ranges::any_of(slot[0], [](auto& seen) {
          return seen.value().by_clock || seen.value().is_unsteady || seen.value().in_profile;
        });
    if (!moved && !is_worth_a_guess(slot[0], moving)) continue;
    const std::set<size_t> results = moved ? still_results(slot) : std::set<size_t>{};
    for (const std::vector<ValueOccurrence>& run : slot) {
      for (size_t i = 0; i < run.size(); ++i) {
        if (results.contains(i)) continue;
        run[i].line->hidden.push_back(run[i].place);
        run[i].line->moved |= moved;
      }
    }
  }
  std::erase_if(lines, [](const NoisyLine& line) { return line.hidden.empty(); });
  for (NoisyLine& line : lines) complete_dates(line);
  return lines;
}

}  // namespace assay
