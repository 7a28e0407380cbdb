#include "rules/timing_yaml.h"

#include <algorithm>

#include "compare/steps/pattern.h"
#include "model/metric_table.h"
#include "rules/rule_values.h"
#include "rules/steps_yaml.h"

namespace assay {

Timer read_timer_rule(const YamlField& field) {
  field.allow_keys(kTimerKeys);
  Timer timer = {.scope = read_scope(field)};
  const auto match = field.require("match");
  if (match) timer.match = read_pattern(*match);
  const bool is_sound = match && !pattern_problem(timer.match);
  const int groups = is_sound ? Pattern(timer.match).group_count() : 1;
  timer.reads_unit = groups == 2 && !field.find("unit");
  if (timer.reads_unit) return timer;
  if (const auto unit = field.require("unit")) timer.unit = unit->choice<TimerUnit>();
  if (groups != 1) {
    match->complain(
        "a timer's pattern needs exactly one capture group, around the number, or in place of "
        "'unit' a second one around the unit; (?:…) groups without capturing");
  }
  return timer;
}

void merge_timing(const YamlField& field, TimingSpec& timing) {
  constexpr int kMostRuns = 10'000;
  field.allow_keys(kTimingKeys);
  const auto least = field.find("min_runs");
  const auto most = field.find("max_runs");
  if (least) timing.min_runs = static_cast<int>(least->integer(1, kMostRuns));
  if (most) timing.max_runs = static_cast<int>(most->integer(1, kMostRuns));
  if (least && most && timing.min_runs > timing.max_runs)
    least->complain("'min_runs' is more than 'max_runs'");
  // If a limit that is set here conflicts with an inherited one, the inherited one gives way.
  if (least) timing.max_runs = std::max(timing.max_runs, timing.min_runs);
  timing.min_runs = std::min(timing.min_runs, timing.max_runs);
  if (const auto seconds = field.find("max_seconds")) timing.max_seconds = seconds->number();
  if (const auto threshold = field.find("threshold")) timing.threshold = threshold->number();
  if (const auto metric = field.find("metric"))
    timing.metric = headline_named(headline_words()[metric->index_in(headline_words())]);
  if (const auto of = field.find("of")) timing.of = of->choice<Timed>();
  timing.has_own_min_runs = timing.has_own_min_runs || least;
}

}  // namespace assay
