#include "run/timed_runs.h"

#include <chrono>
#include <random>

#include "store/outputs.h"
#include "timing/samples.h"
#include "timing/speedup.h"

namespace assay {
namespace {

// Returns why the side fails instead.
std::optional<std::string> read_own_time(const Capture& capture, const Timer& timer,
                                         Sample& sample) {
  TimerReading& reading = sample.timer.emplace();
  try {
    for (const OutputFile& file : capture.outputs.files) {
      if (is_stream(file.name)) read_timer(*open_output(file), timer, reading);
    }
  } catch (const BadOutput& bad) {
    return fmt::format("could not be timed: {}", bad.what());
  }
  if (reading.matches > 0) return std::nullopt;
  return fmt::format("printed no line that matches the timer '{}'", timer.match);
}

class TimedRuns {
 public:
  TimedRuns(const Plan& plan, const Benchmark& benchmark, size_t slot, Sides& sides,
            ModeJudge& judge)
      : plan_(plan),
        benchmark_(benchmark),
        mode_(judge.mode()),
        slot_(slot),
        candidate_(plan.candidate(slot)),
        sides_(sides),
        judge_(judge) {}

  void run() {
    const auto start = std::chrono::steady_clock::now();
    if (!warm_up() || !candidate_) return;
    const StoppingRule stopping(mode_.timing);
    std::mt19937 coin(std::random_device{}());
    std::vector<SamplePair> pairs;
    while (true) {
      const auto pair = run_pair(coin() % 2 == 0);
      if (!pair) return;
      // Records that are missing would shorten a time, so the GPU's clock is given up altogether.
      if (injected_ && !(pair->reference.gpu && pair->candidate.gpu)) {
        injected_ = false;
        pairs.clear();
        continue;
      }
      pairs.push_back(*pair);
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
      const bool must_stop = stopping.must_stop(pairs.size(), spent.count());
      if (!must_stop && !stopping.may_stop(pairs.size())) continue;
      Timing timing =
          timing_of(pairs, mode_, must_stop ? stopping.final_alpha() : stopping.early_alpha());
      if (!must_stop && !is_settled(timing, mode_.timing.threshold)) continue;
      std::ranges::move(timing_warnings(pairs, timing, mode_), std::back_inserter(warnings_));
      return judge_.add_timing(slot_, std::move(timing), warnings_);
    }
  }

 private:
  // Not counted. It is also where a gpu variant shows that it launches a kernel.
  bool warm_up() {
    injected_ = true;
    for (const Toolset* side : {&plan_.reference, candidate_}) {
      if (!side) continue;
      const auto sample = run_side(*side, side->variant.gpu, !mode_.is_compared());
      if (!sample) return false;
      injected_ = injected_ && sample->gpu;
    }
    return true;
  }

  std::optional<SamplePair> run_pair(bool reference_first) {
    const auto first = run_side(reference_first ? plan_.reference : *candidate_, injected_, false);
    const auto second =
        first ? run_side(reference_first ? *candidate_ : plan_.reference, injected_, false)
              : std::nullopt;
    if (!second) return std::nullopt;
    return reference_first ? SamplePair{*first, *second} : SamplePair{*second, *first};
  }

  // `is_first` says that the mode has no capture of this side yet.
  std::optional<Sample> run_side(const Toolset& side, bool inject, bool is_first) {
    const bool is_reference = &side == &plan_.reference;
    const SideTask task = {&mode_, &side};
    is_first = is_first && !(is_reference && judge_.was_observed());
    Execution execution = sides_.run(task, is_first ? "" : "timed", inject);
    Capture& capture = execution.capture;
    Sample sample = {.wall = execution.wall, .gpu = execution.gpu};
    for (const Warning& warning : capture.warnings) {
      if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
    }

    const Inspection inspection =
        inspect(capture, mode_, is_reference ? Role::kReference : Role::kCandidate);
    if (!inspection.failure && mode_.timer) {
      if (const auto problem = read_own_time(capture, *mode_.timer, sample))
        capture.failure = {*problem, log_of(capture)};
    }
    const bool is_right = !inspection.failure && !capture.failure && still_agrees(inspection);
    if (is_first) sides_.warn_of_same_binary(task, capture);
    if (!is_first && !is_right)
      capture.warnings.push_back(
          {"timed-run",
           fmt::format("{} went wrong in a timed run, after its first run had been right",
                       capture.variant)});
    if (is_first || !is_right) tell_judge(std::move(capture), is_reference);
    return is_right ? std::optional(sample) : std::nullopt;
  }

  bool still_agrees(const Inspection& side) const {
    if (!mode_.is_compared()) return true;
    return !side.unclosed_scope && compare_outputs(judge_.reference().outputs, side.outputs, mode_,
                                                   mode_.current, plan_.request.jobs)
                                       .agree;
  }

  void tell_judge(Capture capture, bool is_reference) {
    if (!judge_.was_observed())
      return judge_.observe(
          {benchmark_.name, mode_.name, sides_.provenance_of(mode_), std::move(capture)});
    if (is_reference) return judge_.observe_rerun(std::move(capture));
    ModeCaptures captures = judge_.captures();
    std::erase_if(captures.candidates,
                  [&](const Capture& old) { return old.variant == capture.variant; });
    captures.candidates.push_back(std::move(capture));
    judge_.observe(std::move(captures));
  }

  const Plan& plan_;
  const Benchmark& benchmark_;
  const Mode& mode_;
  size_t slot_;
  const Toolset* candidate_;
  Sides& sides_;
  ModeJudge& judge_;
  bool injected_ = false;
  std::vector<Warning> warnings_;
};

}  // namespace

void time_mode(const Plan& plan, const Benchmark& benchmark, size_t slot, Sides& sides,
               ModeJudge& judge) {
  TimedRuns(plan, benchmark, slot, sides, judge).run();
}

}  // namespace assay
