#include "report/terminal/history.h"

#include <algorithm>

#include "model/rule.h"
#include "model/trend.h"
#include "report/speed_change.h"
#include "report/terminal/layout.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kMostEvents = 8;

std::string timeline_title(const Timeline& timeline) {
  return whole_name(label_of(timeline.benchmark, timeline.mode));
}

std::string timeline_sides(const Timeline& timeline) {
  return whole_name(timeline.reference) + " vs " +
         whole_name(timeline.candidate.value_or("baseline"));
}

// What is new in run `i`; empty if it only repeats the run before.
std::string describe_event(const Timeline& timeline, size_t i) {
  const PastResult& now = timeline.runs[i];
  const std::span<const PastResult> past(timeline.runs.data(), i);
  std::vector<std::string> parts;
  const std::string_view word = verdict_word(now);
  const std::string_view was = i == 0 ? "" : verdict_word(past.back());
  if (word != was) parts.push_back(i == 0 ? std::string(word) : fmt::format("{} -> {}", was, word));
  if (now.estimate) {
    const PastResult* before = last_timed_on(past, now.hardware);
    if (!before) {
      const bool moved =
          std::ranges::any_of(past, [](const PastResult& run) { return run.estimate.has_value(); });
      parts.push_back(describe_speedup(*now.estimate) +
                      (moved ? " on other hardware: " + one_line(now.hardware) : ""));
    } else if (fell_behind(*before->estimate, *now.estimate) ||
               fell_behind(*now.estimate, *before->estimate)) {
      parts.push_back(describe_speed_change(*before->estimate, *now.estimate));
    }
  }
  if (parts.empty()) return "";
  if (!now.commit.empty()) parts.push_back("commit " + short_commit(now.commit));
  if (i > 0 && now.candidate_version != past.back().candidate_version &&
      !now.candidate_version.empty()) {
    parts.push_back("now " + one_line(now.candidate_version));
  }
  return join(parts, "; ");
}

void add_events(std::string& text, const Timeline& timeline, const Palette& palette) {
  std::vector<std::string> events;
  for (size_t i = 0; i < timeline.runs.size(); ++i) {
    const std::string event = describe_event(timeline, i);
    if (!event.empty())
      events.push_back(palette.faint(one_line(timeline.runs[i].run)) + "  " + event);
  }
  if (events.size() < 2) return;
  const size_t older = events.size() - std::min(events.size(), kMostEvents);
  if (older > 0) add_line(text, 6, palette.faint(count_of(older, "earlier change")));
  for (size_t i = older; i < events.size(); ++i) add_line(text, 6, events[i]);
}

}  // namespace

void HistoryText::add(const Timeline& timeline) {
  const PastResult& latest = timeline.runs.back();
  const Trend trend = trend_of(timeline);
  Entry entry = {.verdict = verdict_column(verdict_word(latest),
                                           standing_of(latest.verdict, latest.status), palette_),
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
