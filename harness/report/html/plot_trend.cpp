#include <algorithm>
#include <cmath>
#include <map>

#include "model/speed_change.h"
#include "report/html/plots.h"
#include "report/html/svg.h"
#include "report/remarks.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kMostRunsPlotted = 30;

// The middle of a run's column.
double run_position(size_t index, size_t count) {
  return (static_cast<double>(index) + 0.5) / static_cast<double>(count);
}

double run_bar_width(size_t count) { return std::min(0.8 / static_cast<double>(count), 0.06); }

void draw_run_axis(Svg& drawing, double base, const std::string& first_started) {
  drawing.line({0, base}, {1, base}, "axis");
  drawing.text({0, base + 15}, "start", one_line(first_started.substr(0, 10)));
  drawing.text({1, base + 15}, "end", "this run");
}

// Marks the runs in which the speed fell most, from the latest backwards. Each is labelled with its
// commit if the label before it has left room.
void draw_falls(Svg& drawing, const std::vector<PastResult>& runs) {
  constexpr double kLabelWidth = 0.35;  // of 12 characters and a sign, on a phone
  double taken_from = 2;
  const std::vector<SpeedShift> falls = largest_falls(runs);
  for (auto fall = falls.rbegin(); fall != falls.rend(); ++fall) {
    const PastResult& run = runs[fall->run];
    const double x = run_position(fall->run, runs.size());
    drawing.line({x, 34}, {x, 136}, "fall");
    const bool leftwards = x > kLabelWidth;
    if ((leftwards ? x : x + kLabelWidth) > taken_from) continue;
    const std::string name =
        run.commit.empty() ? one_line(run.started.substr(0, 10)) : short_commit(run.commit);
    drawing.text({x, 30}, leftwards ? "fall end" : "fall", leftwards ? name + " ▼" : "▼ " + name);
    taken_from = leftwards ? x - kLabelWidth : x;
  }
}

// Plots the speedups that are comparable with the last run's. Returns false if there are none.
bool draw_speedups(Svg& drawing, const std::vector<PastResult>& runs) {
  const auto comparable = [&](const PastResult& run) {
    return runs.back().estimate ? are_comparable(run, runs.back())
                                : run.estimate && run.hardware == runs.back().hardware;
  };
  if (std::ranges::none_of(runs, comparable)) return false;
  SpeedupScale scale;
  double least = HUGE_VAL, most = 0;
  for (const PastResult& run : runs) {
    if (!comparable(run)) continue;
    least = std::min(least, run.estimate->speedup);
    most = std::max(most, run.estimate->speedup);
    scale.include(run.estimate->low);
    scale.include(run.estimate->high);
  }
  const auto height = [&](double speedup) { return 106 - 66 * scale.position(speedup); };
  drawing.text({0, 12}, "start",
               fmt::format("{} to {} on this hardware; dashed at 1x", describe_ratio(least),
                           describe_ratio(most)));
  drawing.line({0, height(1)}, {1, height(1)}, "grid");
  draw_falls(drawing, runs);
  std::vector<std::pair<SvgPoint, const PastResult*>> points;
  for (size_t i = 0; i < runs.size(); ++i) {
    if (!comparable(runs[i])) continue;
    const SvgPoint point = {run_position(i, runs.size()), height(runs[i].estimate->speedup)};
    if (!points.empty()) drawing.line(points.back().first, point, "axis");
    points.emplace_back(point, &runs[i]);
  }
  for (const auto& [point, run] : points) {
    const Estimate& estimate = *run->estimate;
    drawing.line({point.x, height(estimate.low)}, {point.x, height(estimate.high)},
                 fmt::format("interval {}", name_of(estimate.change)));
    drawing.dot(point, name_of(estimate.change),
                describe_run(*run) + ": " + describe_speedup(estimate));
  }
  return true;
}

struct RunTally {
  size_t failed = 0;
  size_t drifted = 0;
  size_t results = 0;

  void add(Grade grade) {
    ++results;
    failed += grade <= Grade::kUnjudged;
    drifted += grade == Grade::kDrifted;
  }
};

}  // namespace

std::string plot_trend(Past past, const PastResult& now) {
  if (past.empty()) return "";
  past = past.last(std::min(past.size(), kMostRunsPlotted - 1));
  std::vector<PastResult> runs(past.begin(), past.end());
  runs.push_back(now);

  const std::string label = "Verdicts and speedups over " + count_of(runs.size(), "run");
  Svg drawing(156, label);
  const bool timed = draw_speedups(drawing, runs);
  if (!timed) drawing = Svg(44, label);
  const double base = timed ? 136 : 24, width = run_bar_width(runs.size());
  for (size_t i = 0; i < runs.size(); ++i) {
    const Grade grade = grade_of(runs[i].verdict, runs[i].status);
    // The worse, the taller: it reads without colour.
    constexpr std::array<double, names_of(Grade()).size()> kHeights = {22, 18, 15, 9, 2, 5};
    const double height = kHeights.at(static_cast<size_t>(grade));
    drawing.bar({run_position(i, runs.size()) - width / 2, base - height}, {width, height},
                name_of(grade),
                fmt::format("{}: {}", describe_run(runs[i]), verdict_word(runs[i])));
  }
  draw_run_axis(drawing, base, runs.front().started);
  return drawing.finish();
}

std::string plot_failures(const Report& report, const std::vector<Past>& pasts) {
  using StartAndRun = std::pair<std::string, std::string>;
  std::map<StartAndRun, RunTally> earlier;
  for (const Past& past : pasts) {
    for (const PastResult& run : past) {
      earlier[{run.started, run.run}].add(grade_of(run.verdict, run.status));
    }
  }
  if (earlier.empty()) return "";
  // A run of a few benchmarks by day would look as if all the others had recovered.
  size_t largest = 0;
  for (const auto& [run, tally] : earlier) largest = std::max(largest, tally.results);
  std::erase_if(earlier, [&](const auto& entry) { return 2 * entry.second.results <= largest; });
  while (earlier.size() >= kMostRunsPlotted) earlier.erase(earlier.begin());
  std::vector<std::pair<StartAndRun, RunTally>> runs(earlier.begin(), earlier.end());
  RunTally& now = runs.emplace_back(StartAndRun(report.started, report.run), RunTally()).second;
  for (const Result& result : report.results) now.add(grade_of(result));

  size_t most = 1;
  for (const auto& [run, tally] : runs) most = std::max(most, tally.failed + tally.drifted);
  constexpr double kBase = 76, kTallest = 56;
  const double width = run_bar_width(runs.size()), unit = kTallest / static_cast<double>(most);
  Svg drawing(96, "Failures and drift over " + count_of(runs.size(), "run"));
  drawing.text({0, kBase - kTallest - 6}, "start", count_of(most, "result"));
  drawing.line({0, kBase - kTallest}, {1, kBase - kTallest}, "grid");
  for (size_t i = 0; i < runs.size(); ++i) {
    const auto& [run, tally] = runs[i];
    const std::string tip = fmt::format("{}: {} failed or not judged, {} drifted",
                                        one_line(run.second, 60), tally.failed, tally.drifted);
    const double x = run_position(i, runs.size()) - width / 2;
    const double failed = unit * tally.failed, drifted = unit * tally.drifted;
    if (failed + drifted == 0) drawing.bar({x, kBase - 2}, {width, 2}, "passed", tip);
    if (failed > 0) drawing.bar({x, kBase - failed}, {width, failed}, "failed", tip);
    if (drifted > 0) drawing.bar({x, kBase - failed - drifted}, {width, drifted}, "drifted", tip);
  }
  draw_run_axis(drawing, kBase, runs.front().first.first);
  return drawing.finish();
}

}  // namespace assay
