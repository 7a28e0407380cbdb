#include "report/terminal/history.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "model/rule.h"
#include "model/speed_change.h"
#include "model/trend.h"
#include "report/terminal/layout.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kMostEvents = 8;

std::string timeline_title(const Timeline& timeline) {
  return display_name(label_of(timeline.benchmark, timeline.mode));
}

std::string timeline_sides(const Timeline& timeline) {
  return display_name(timeline.reference) + " vs " +
         display_name(timeline.candidate.value_or("baseline"));
}

// What is new in run `i`; empty if it only repeats the run before.
std::string describe_event(const Timeline& timeline, size_t i, const SpeedShift* shift) {
  const PastResult& now = timeline.runs[i];
  const std::span<const PastResult> past(timeline.runs.data(), i);
  std::vector<std::string> parts;
  const std::string_view word = verdict_word(now);
  const std::string_view was = i == 0 ? "" : verdict_word(past.back());
  if (word != was) parts.push_back(i == 0 ? std::string(word) : fmt::format("{} -> {}", was, word));
  if (shift && now.estimate) {
    parts.push_back(describe_speed_change(shift->before, *now.estimate));
  } else if (now.estimate && std::none_of(past.rbegin(), past.rend(),
                                          [&](auto& run) { return are_comparable(run, now); })) {
    const bool moved = std::ranges::any_of(
        past, [&](const PastResult& run) { return run.estimate && run.hardware != now.hardware; });
    parts.push_back(describe_speedup(*now.estimate) +
                    (moved ? " on other hardware: " + one_line(now.hardware) : ""));
  }
  if (parts.empty()) return "";
  if (!now.commit.empty()) parts.push_back("commit " + short_commit(now.commit));
  if (i > 0 && now.candidate_version != past.back().candidate_version &&
      !now.candidate_version.empty()) {
    parts.push_back("now " + one_line(now.candidate_version));
  }
  return join(parts, "; ");
}

// The shifts in speed, by the index of their run. Each hardware and headline metric is a series of
// its own.
std::map<size_t, SpeedShift> all_shifts_in(std::span<const PastResult> runs) {
  std::map<size_t, SpeedShift> shifts;
  std::set<std::pair<std::string, std::string>> series;
  for (size_t end = runs.size(); end > 0; --end) {
    const PastResult& last = runs[end - 1];
    if (!last.estimate || !series.emplace(last.hardware, last.headline).second) continue;
    for (const SpeedShift& shift : shifts_in_trend(runs.first(end)))
      shifts.emplace(shift.run, shift);
  }
  return shifts;
}

// Adds a line for each run in which something changed. If there are too many, half of the lines go
// to the largest shifts in speed, and the rest to the latest changes.
void add_events(std::string& text, const Timeline& timeline, const Palette& palette) {
  const std::map<size_t, SpeedShift> shifts = all_shifts_in(timeline.runs);
  std::map<size_t, std::string> events;
  std::multimap<double, size_t, std::greater<>> by_size;
  for (size_t i = 0; i < timeline.runs.size(); ++i) {
    const SpeedShift* const shift = shifts.contains(i) ? &shifts.at(i) : nullptr;
    if (shift) by_size.emplace(std::abs(std::log(shift->factor)), i);
    if (std::string event = describe_event(timeline, i, shift); !event.empty())
      events[i] = std::move(event);
  }
  if (events.size() < 2) return;
  std::set<size_t> shown;
  for (auto shift = by_size.begin(); shift != by_size.end() && shown.size() < kMostEvents / 2;
       ++shift)
    shown.insert(shift->second);
  for (auto event = events.rbegin(); event != events.rend() && shown.size() < kMostEvents; ++event)
    shown.insert(event->first);
  if (events.size() > shown.size())
    add_line(text, 6,
             palette.faint(count_of(events.size() - shown.size(), "earlier change") + " left out"));
  for (const size_t i : shown)
    add_line(text, 6, palette.faint(one_line(timeline.runs[i].run)) + "  " + events.at(i));
}

}  // namespace

void HistoryText::add(const Timeline& timeline) {
  const PastResult& latest = timeline.runs.back();
  const Trend trend = trend_of(timeline);
  Entry entry = {.verdict = verdict_column(verdict_word(latest),
                                           grade_of(latest.verdict, latest.status), palette_),
                 .title = timeline_title(timeline),
                 .sides = timeline_sides(timeline),
                 .since = fmt::format(
                     "since {} ({} of {})", one_line(timeline.runs[trend.since].run),
                     timeline.runs.size() - trend.since, count_of(timeline.runs.size(), "run"))};
  if (const auto& estimate = latest.estimate)
    entry.since += "  " + paint_change(estimate->change, describe_speedup(*estimate), palette_);
  add_events(entry.events, timeline, palette_);
  if (trend.flips_back_and_forth())
    flipping_.push_back(fmt::format("{} ({}, {} flips)", entry.title, entry.sides, trend.flips));
  entries_.push_back(std::move(entry));
}

std::string HistoryText::finish() const {
  if (entries_.empty()) return "no runs are recorded yet\n";
  std::vector<std::string> titles, sides;
  for (const Entry& entry : entries_) {
    titles.push_back(entry.title);
    sides.push_back(entry.sides);
  }
  const Columns columns = columns_for(titles, sides);
  std::string text;
  for (const Entry& entry : entries_) {
    add_line(text, 2,
             fmt::format("{}  {}  {}  {}", entry.verdict, padded(entry.title, columns.label),
                         padded(entry.sides, columns.candidate), entry.since));
    text += entry.events;
  }
  if (flipping_.empty()) return text;
  return text + "\n" + palette_.caution("flipping back and forth:") + " " +
         list_some(flipping_, 20) + "\n";
}

}  // namespace assay
