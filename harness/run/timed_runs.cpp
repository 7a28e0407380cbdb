#include "run/timed_runs.h"

#include <algorithm>

#include "execute/logs.h"
#include "execute/through.h"
#include "store/outputs.h"
#include "timing/sampling.h"

namespace assay {
namespace {

// Returns why the side fails instead.
std::optional<std::string> read_own_time(const Capture& capture, const Timer& timer,
                                         Sample& sample) {
  TimerReading& reading = sample.timer.emplace();
  try {
    for (const char* stream : {kStdout, kStderr}) {
      if (const OutputFile* file = raw_stream(capture, stream))
        read_timer(*open_output(*file), timer, reading);
    }
  } catch (const BadOutput& bad) {
    return fmt::format("could not be timed: {}", bad.what());
  }
  if (reading.matches > 0) return std::nullopt;
  return fmt::format("printed no line that matches the timer '{}'", timer.match);
}

class TimedRuns {
 public:
  TimedRuns(const TimedPairing& pairing, BenchmarkBuilds& builds, ModeJudge& judge)
      : pairing_(pairing), mode_(judge.mode()), builds_(builds), judge_(judge) {}

  void run() {
    // A warm-up, which is not counted. It is also where a gpu variant shows that it launches a
    // kernel.
    SamplingOptions options = {true, true, pairing_.max_slowdown};
    for (const Side* side : {&pairing_.reference, pairing_.candidate}) {
      if (!side) return;
      const auto sample = run_side(*side, side->variant.gpu, !mode_.is_compared());
      if (!sample) return;
      options.on_gpu = options.on_gpu && side->variant.gpu;
      options.observable = options.observable && sample->gpu;
    }
    std::mt19937 coin(std::random_device{}());
    const auto take = [&](SampleRequest request) {
      return run_side(request.reference ? pairing_.reference : *pairing_.candidate, request.inject,
                      false);
    };
    auto measured = sample_pairs(mode_, options, take, coin);
    if (!measured) return;
    std::ranges::move(measured->warnings, std::back_inserter(warnings_));
    judge_.add_timing(pairing_.index, std::move(measured->timing), warnings_);
  }

 private:
  // `is_first` says that the mode has no capture of this side yet.
  std::optional<Sample> run_side(const Side& side, bool inject, bool is_first) {
    const SideTask task = {&mode_, &side};
    is_first = is_first && !(side.is_reference() && judge_.was_observed());
    Capture capture = builds_.run(task, is_first ? RunKind::kFirst : RunKind::kTimed, inject);
    Sample sample = {.wall = capture.seconds, .gpu = capture.gpu};
    for (const Warning& warning : capture.warnings) add_once(warnings_, warning);

    bool is_right = judge_.still_right(
        capture, side.is_reference() ? Role::kReference : Role::kCandidate, pairing_.index);
    if (is_right && mode_.timer) {
      if (const auto problem = read_own_time(capture, *mode_.timer, sample)) {
        capture.failure = {*problem, log_of(capture)};
        is_right = false;
      }
    }
    if (is_first) builds_.warn_of_same_binary(task, capture);
    if (!is_first && !is_right) {
      capture.warnings.push_back(
          {"timed-run",
           fmt::format("{} went wrong in a timed run, after its first run had been right",
                       capture.variant)});
    }
    if (is_first || !is_right) tell_judge(std::move(capture), side.is_reference());
    return is_right ? std::optional(sample) : std::nullopt;
  }

  void tell_judge(Capture capture, bool is_reference) {
    if (!judge_.was_observed())
      return judge_.observe(
          {pairing_.benchmark, mode_.name, builds_.provenance(mode_), std::move(capture)});
    if (is_reference) return judge_.observe_rerun(std::move(capture));
    ModeCaptures captures = judge_.captures();
    std::erase_if(captures.candidates,
                  [&](const Capture& old) { return old.variant == capture.variant; });
    captures.candidates.push_back(std::move(capture));
    judge_.observe(std::move(captures));
  }

  const TimedPairing& pairing_;
  const Mode& mode_;
  BenchmarkBuilds& builds_;
  ModeJudge& judge_;
  std::vector<Warning> warnings_;
};

}  // namespace

void time_mode(const TimedPairing& pairing, BenchmarkBuilds& builds, ModeJudge& judge) {
  TimedRuns(pairing, builds, judge).run();
}

}  // namespace assay
