#include "run/timed_runs.h"

#include <algorithm>

#include "lab/sample.h"
#include "timing/sampling.h"
#include "timing/slowdown_gate.h"

namespace assay {
namespace {

class TimedRuns {
 public:
  TimedRuns(const TimedPairing& pairing, SideRuns& sides, ModeJudge& judge)
      : pairing_(pairing), mode_(judge.mode()), sides_(sides), judge_(judge) {}

  void run() {
    // A warm-up, which is not counted. It is also where a gpu variant shows that it launches a
    // kernel.
    const bool of_run = mode_.timing.of == Timed::kRun;
    SamplingOptions options = {of_run, of_run, pairing_.max_slowdown, can_count(mode_)};
    for (const Side* side : {&pairing_.reference, pairing_.candidate}) {
      if (!side) return;
      if (!of_run && mode_.is_compared()) continue;
      const auto sample = run_side(*side, {.inject = side->variant.gpu}, !mode_.is_compared());
      if (!sample || classify(judge_.seen(pairing_.index)) == Verdict::kUnproven) return;
      options.on_gpu = options.on_gpu && side->variant.gpu;
      options.observable = options.observable && sample->gpu;
    }

    std::mt19937 coin(std::random_device{}());
    const auto take = [&](SampleRequest request) {
      const Side& side = request.reference ? pairing_.reference : *pairing_.candidate;
      return of_run ? run_side(side, request, false) : build_side(side, request);
    };
    auto measured = sample_pairs(mode_, options, take, coin);
    // Among many results, some always stand out by chance. A second look is free of that choice.
    if (measured && is_suspect(measured->timing))
      measured = sample_pairs(mode_, options, take, coin);
    if (!measured) return;
    std::ranges::move(measured->warnings, std::back_inserter(warnings_));
    judge_.add_timing(pairing_.index, std::move(measured->timing), warnings_);
  }

 private:
  // What has failed --max-slowdown gets no second chance.
  bool is_suspect(const Timing& timing) const {
    return pairing_.is_surprising &&
           !(pairing_.max_slowdown && check_slowdown(timing, *pairing_.max_slowdown)) &&
           pairing_.is_surprising(
               {pairing_.benchmark, mode_.name, pairing_.candidate->variant.name}, timing);
  }

  std::optional<Sample> build_side(const Side& side, const SampleRequest& request) {
    Capture capture = time_build(sides_.bench(), mode_, side, side.variant, metering_for(request));
    if (!capture.failure) return take_sample(capture, mode_);
    if (request.count) return std::nullopt;
    capture.warnings.push_back(
        {WarningKind::kTimedRun,
         capture.variant + " failed in a timed build, after its first had worked"});
    tell_judge(std::move(capture), side.is_reference());
    return std::nullopt;
  }

  // `is_first` says that the mode has no capture of this side yet.
  std::optional<Sample> run_side(const Side& side, const SampleRequest& request, bool is_first) {
    const SideTask task = {&mode_, &side};
    is_first = is_first && !(side.is_reference() && judge_.was_observed());
    Capture capture = sides_.run_timed(task, is_first ? RunKind::kFirst : RunKind::kTimed, request);
    for (const Warning& warning : capture.warnings) add_once(warnings_, warning);

    const Role role = side.is_reference() ? Role::kReference : Role::kCandidate;
    std::optional<Sample> sample;
    if (judge_.still_right(capture, role, pairing_.index)) sample = take_sample(capture, mode_);
    // What goes wrong only under Valgrind is no fault of the side.
    if (request.count) return sample;
    const bool is_right = sample.has_value();
    if (is_first && !side.is_reference())
      sides_.compare_builds(task, judge_.captures().reference, capture);
    if (!is_first && !is_right) {
      capture.warnings.push_back(
          {WarningKind::kTimedRun,
           fmt::format("{} went wrong in a timed run, after its first run had been right",
                       capture.variant)});
    }
    if (is_first || !is_right) tell_judge(std::move(capture), side.is_reference());
    return sample;
  }

  void tell_judge(Capture capture, bool is_reference) {
    if (!judge_.was_observed())
      return judge_.observe(sides_.start_captures(mode_, std::move(capture)));
    if (is_reference) return judge_.observe_rerun(std::move(capture));
    ModeCaptures captures = judge_.captures();
    std::erase_if(captures.candidates,
                  [&](const Capture& old) { return old.variant == capture.variant; });
    captures.candidates.push_back(std::move(capture));
    judge_.observe(std::move(captures));
  }

  const TimedPairing& pairing_;
  const Mode& mode_;
  SideRuns& sides_;
  ModeJudge& judge_;
  std::vector<Warning> warnings_;
};

}  // namespace

void time_mode(const TimedPairing& pairing, SideRuns& sides, ModeJudge& judge) {
  TimedRuns(pairing, sides, judge).run();
}

}  // namespace assay
