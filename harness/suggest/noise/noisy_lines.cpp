#include "suggest/noise/noisy_lines.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "suggest/noise/line_pattern.h"

namespace assay {
namespace {

// A clock read to kFineDigits does not repeat itself; one read to kCoarseDigits often does.
constexpr size_t kCoarseDigits = 3;
constexpr size_t kFineDigits = 5;

// A longer line is data, and a pattern for it would not be read.
constexpr size_t kLongestNoisyLine = 2000;

struct Sighting {
  NoisyLine* line;
  size_t place;
  std::string_view text;

  const LineValue& value() const { return line->read.values[place]; }
};

// One place on one kind of line under one heading: its sightings in each run.
using Slot = std::vector<std::vector<Sighting>>;

// A score that a summary line repeats, digit for digit, is still that measurement.
void mark_echoes(std::string_view line, std::vector<LineValue>& values,
                 std::map<std::string_view, NoiseKind>& measured) {
  for (LineValue& value : values) {
    const std::string_view text = value.span.of(line);
    if (!value.is_number() || significant_digits(text) <= kFineDigits) continue;
    if (value.meaning.noise && value.meaning.certainty == Certainty::kFirm) {
      measured.emplace(text, *value.meaning.noise);
    } else if (const auto same = measured.find(text); same != measured.end()) {
      if (value.meaning.is_unknown()) value.meaning.noise = same->second;
    }
  }
}

void add_candidate_lines(const RunLines& lines, size_t run, std::vector<NoisyLine>& candidates) {
  LogReader reader;
  std::optional<size_t> heading;
  std::map<std::string_view, NoiseKind> measured;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].size() > kLongestNoisyLine) {
      reader = {};
      continue;
    }
    LogLine read = reader.read(lines[index]);
    if (read.is_heading) heading = index;
    mark_echoes(lines[index], read.values, measured);
    if (std::ranges::any_of(read.values, [](auto& v) { return v.meaning.noise.has_value(); })) {
      candidates.push_back({run, index, heading, std::move(read)});
    }
  }
}

bool slot_moved(const Slot& slot) {
  const auto texts = [](const std::vector<Sighting>& sightings) {
    std::multiset<std::string_view> all;
    for (const Sighting& sighting : sightings) all.insert(sighting.text);
    return all;
  };
  const auto first = texts(slot[0]);
  return std::ranges::any_of(slot, [&](const auto& run) { return texts(run) != first; });
}

// The sightings, by their order, that behave like the time inside a simulation although they share
// a label with a timer: the same in every run, and either finely printed or steadily rising.
std::set<size_t> computed_times(const Slot& slot, bool moved) {
  const auto same_count = [&](const auto& run) { return run.size() == slot[0].size(); };
  if (!std::ranges::all_of(slot, same_count)) return {};
  const LineValue& value = slot[0][0].value();
  const bool firm = value.meaning.certainty == Certainty::kFirm;
  if (!value.is_number() || value.meaning.noise != NoiseKind::kTime) return {};
  if (moved && (firm || value.in_column)) return {};

  std::set<size_t> still;
  bool rising = true;
  bool fine = true;
  double last = -1;
  for (size_t i = 0; i < slot[0].size(); ++i) {
    const std::string_view text = slot[0][i].text;
    if (!std::ranges::all_of(slot, [&](const auto& run) { return run[i].text == text; })) continue;
    still.insert(i);
    const double number = std::strtod(std::string(text).c_str(), nullptr);
    rising = rising && number > last;
    fine = fine && significant_digits(text) >= kFineDigits;
    last = number;
  }
  const bool most = 2 * still.size() >= slot[0].size();
  return most && ((rising && still.size() >= 2) || (fine && moved)) ? still : std::set<size_t>{};
}

// Where values moved.
struct MovingKinds {
  std::set<std::string> headings;     // sections, and single columns
  std::set<std::string> rate_tables;  // with a column of rates, whose time column is then measured
};

bool is_worth_a_guess(const std::vector<Sighting>& sightings, const MovingKinds& moving) {
  const LineValue& value = sightings[0].value();
  const auto all_within = [&](size_t digits) {
    return std::ranges::all_of(sightings,
                               [&](auto& seen) { return significant_digits(seen.text) <= digits; });
  };
  if (value.in_column && sightings.size() == 1 && all_within(kCoarseDigits) &&
      moving.rate_tables.contains(sightings[0].line->read.heading)) {
    return true;
  }
  if (moving.headings.contains(value.heading)) {
    if (value.in_column) return true;
    // With only the heading to go by, more digits are too likely a result.
    if (contains(sightings[0].text, ".") && all_within(kCoarseDigits - 1)) return true;
  }
  if (value.meaning.certainty == Certainty::kFirm) return true;
  if (!value.is_number()) {
    return value.meaning.certainty == Certainty::kLikely && sightings.size() == 1;
  }
  const auto& beside = sightings[0].line->read.values;
  const bool alone = std::ranges::all_of(
      beside, [](const LineValue& other) { return other.is_index || other.meaning.noise; });
  if (value.meaning.noise != NoiseKind::kTime || !alone || sightings.size() > 1) return false;
  if (value.meaning.certainty == Certainty::kLikely) {
    return all_within(value.meaning.unit ? kCoarseDigits : 0);
  }
  const bool reads_zero = contains(sightings[0].text, ".") && all_within(0);
  return reads_zero &&
         (!value.heading.empty() || (value.unit_size > 0 && !contains(value.label, "time")));
}

// The day beside a time of day moves too, only more slowly. Leaves `hidden` in order.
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

std::vector<NoisyLine> find_noisy_lines(const std::vector<RunLines>& runs) {
  std::vector<NoisyLine> lines;
  for (size_t run = 0; run < runs.size(); ++run) add_candidate_lines(runs[run], run, lines);

  std::map<std::string, Slot> slots;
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
      Slot& slot = slots[(firm ? "" : heading->second) + '\n' +
                         pattern_of(text, values, {place}, Reach::kLastCapture).text()];
      slot.resize(runs.size());
      slot[line.run].push_back({&line, place, values[place].span.of(text)});
    }
  }
  // A kind of line that some run lacks has not been seen twice. It is a difference in itself.
  std::erase_if(slots, [](const auto& entry) {
    return std::ranges::any_of(entry.second, [](const auto& run) { return run.empty(); });
  });

  MovingKinds moving;
  for (const auto& [key, slot] : slots) {
    const LineValue& value = slot[0][0].value();
    if (value.heading.empty() || !slot_moved(slot)) continue;
    moving.headings.insert(value.heading);
    if (value.in_column && value.meaning.noise == NoiseKind::kRate) {
      moving.rate_tables.insert(slot[0][0].line->read.heading);
    }
  }

  for (const auto& [key, slot] : slots) {
    const bool moved = slot_moved(slot);
    if (!moved && !is_worth_a_guess(slot[0], moving)) continue;
    const std::set<size_t> computed = computed_times(slot, moved);
    for (const std::vector<Sighting>& run : slot) {
      for (size_t i = 0; i < run.size(); ++i) {
        if (computed.contains(i)) continue;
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
