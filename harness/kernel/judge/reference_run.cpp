#include "kernel/judge/reference_run.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "kernel/judge/call_check.h"
#include "kernel/judge/machine.h"
#include "kernel/judge/sensitivity.h"

namespace assay::kernel {
namespace {

// Running out of memory would end a worker, and look like the solution's fault.
void require_memory(const Workload& workload, const std::vector<Call>& trials) {
  uint64_t needed = (is_huge(workload) ? 4 : 4 + trials.size()) * workload.result_bytes();
  for (const WorkloadInput& input : workload.inputs)
    needed += input.origin == Origin::kDrawn ? 0 : 4 * input.tensor.bytes();
  if (const uint64_t present = host_memory_bytes(); needed > present) {
    fail("evaluating it takes about {} of memory, and this machine has {}", format_bytes(needed),
         format_bytes(present));
  }
}

// The seed follows from the uuid, so that a workload's inputs don't depend on which others are
// evaluated.
uint64_t workload_seed(uint64_t seed, const Workload& workload) {
  for (const char byte : workload.uuid) seed = random_bits(seed, static_cast<uint8_t>(byte));
  return seed;
}

CallCounts trials_only(const Job& job) {
  return {.hard_trials = job.is_measured, .warm_ups = 0, .timed = 0, .usual = job.usual_trials()};
}

constexpr size_t kFewestTimedCalls = 5;

// How many calls to time: kTimedCalls, unless the reference is so slow that they would use up its
// time.
size_t timed_calls_for(double call_seconds, double timeout) {
  if (call_seconds * (kWarmUps + kTimedCalls) < 0.8 * timeout) return kTimedCalls;
  return std::max(kFewestTimedCalls, static_cast<size_t>(0.3 * timeout / call_seconds));
}

}  // namespace

// Does `work`, which calls the reference, and turns a CallFailure into an Error. Afterwards the
// reference's worker is suspended.
template <class Work>
void ReferenceRun::blame_reference(const Work& work) {
  try {
    work();
  } catch (const CallFailure& failure) {
    const std::string log = runner_.finish();
    fail("the reference failed with {}: {}{}{}", name_of(failure.status), failure.reason,
         log.empty() ? "" : "\n", log);
  }
  runner_.suspend();
}

ReferenceRun::ReferenceRun(const Job& job, const Workload& workload, WorkerPool& workers)
    : job_(job),
      workload_(workload),
      stored_(read_stored_inputs(workload)),
      runner_(job, workload, stored_, job.reference, workers),
      stopwatch_(job, workload),
      quickest_seconds_(job.timeout) {
  const uint64_t seed = workload_seed(job.seed, workload);
  try {
    blame_reference([&] {
      make_trials(seed);
      plan_other_calls(seed);
    });
  } catch (const Error&) {
    finish();
    throw;
  }
}

// Makes and keeps all the trials, finds their bounds, and checks that they can fail a solution.
void ReferenceRun::make_trials(uint64_t seed) {
  calls_ = schedule_calls(workload_, seed, trials_only(job_));
  require_memory(workload_, calls_);
  while (kept_.size() < job_.usual_trials()) keep_next_call();
  bounds_.emplace(job_, workload_, kept_);
  // Find out now whether the reference draws random samples, or their spread would be measured as
  // rounding error. It takes many calls, since a few samples can come out the same by chance.
  for (int repeat = 0; job_.reference_may_sample && repeat < 20; ++repeat)
    repeats(job_.usual_trials() - 1, kept_.back());
  bounds_->measure(calls_, kept_, runner_);
  if (!job_.is_quick) repeats(job_.usual_trials() - 1, kept_.back());
  while (kept_.size() < calls_.size()) keep_next_call();
  // An operator's samples were checked for a constant result all together, in the survey.
  if (job_.is_quick) return;

  const std::vector<Call> spare = schedule_calls(
      workload_, ~seed, {.warm_ups = 0, .timed = is_large(workload_.bytes()) ? kTrials : 32});
  warnings_ = check_sensitivity(workload_, calls_, kept_, *bounds_, [&](size_t number) {
    const Call& call = spare[spare.size() - 1 - std::min(number, spare.size() - 1)];
    return call.is_trial() ? std::vector<std::string_view>() : runner_.run(call).results;
  });
  refuse_if_remembered_passes(spare);
}

// Throws NoScore if a solution that returned the first trial's results ever after would pass. That
// imagined solution is rechecked as a real one would be, which can widen the bound of a hard trial
// or leave that trial out.
void ReferenceRun::refuse_if_remembered_passes(std::span<const Call> spare) {
  CallOutcome remembered = {.poisons = std::vector<uint8_t>(kept_[0].results.size(), kFloatPoison)};
  for (const Answer& answer : kept_[0].results) remembered.results.push_back(answer.bytes);
  bool any_differs = false;
  for (size_t i = 1; i < kept_.size(); ++i) {
    CallAnswers& answers = kept_[i];
    const auto fails = [&] { return check_call(workload_, answers, remembered).wrong.has_value(); };
    if (calls_[i].has_usual_inputs()) {
      any_differs |= !std::ranges::equal(answers.results, remembered.results, {}, &Answer::bytes);
    } else if (any_differs && fails() && !std::exchange(answers.is_final, true)) {
      remeasure(i, answers);
    }
    if (fails()) return;
  }
  if (!any_differs) return;
  // A few values can be close by chance. A solution to a small workload has further calls to pass.
  for (const Call& call : spare) {
    if (call.is_trial() || is_large(workload_.bytes())) continue;
    CallAnswers answers = CallAnswers::of(runner_.run(call).results);
    for (Answer& answer : answers.results) answer.save();
    bounds_->fit(call, answers);
    bounds_->measure_call(call, runner_, answers);
    if (check_call(workload_, answers, remembered).wrong) return;
  }
  throw NoScore(
      "the inputs change the results so little, beside the tolerance, that the result for one "
      "input would pass for all the others");
}

void ReferenceRun::remeasure(size_t index, CallAnswers& answers) {
  runner_.renew_time();
  bounds_->measure_call(calls_[index], runner_, answers);
  answers.is_left_out = answers.is_left_out || !repeats(index, answers);
}

// Decides how many warm-up and timed calls there are, and whether the reference makes them now or
// in turns with each solution.
void ReferenceRun::plan_other_calls(uint64_t seed) {
  constexpr double kLongestTurnSeconds = 0.01;
  const bool has_room = has_room_for_two(job_, workload_);
  const auto fits = [&](size_t calls) {
    return calls * workload_.result_bytes() <= host_memory_bytes() / 4;
  };
  CallCounts counts = trials_only(job_);
  if (job_.is_timed) {
    counts.timed = timed_calls_for(quickest_seconds_, job_.timeout);
    if (counts.timed < kTimedCalls) {
      warnings_.push_back(fmt::format(
          "the reference takes {} a call, so only {} are timed; a longer --timeout allows more",
          format_seconds(quickest_seconds_), counts.timed));
    }
    // Each result has to be fetched from both sides and compared, so large ones are timed less
    // often.
    constexpr uint64_t kMostTimedBytes = 15'000'000'000;
    counts.timed = std::clamp<size_t>(kMostTimedBytes / (workload_.result_bytes() + 1),
                                      kFewestTimedCalls, counts.timed);
    // Without room for two workers, each turn starts both anew.
    while (!has_room && counts.timed > kFewestTimedCalls && !fits(counts.timed)) --counts.timed;
    counts.warm_ups = counts.timed * kWarmUps / kTimedCalls;
  } else if (!job_.is_quick && !is_large(workload_.bytes()) &&
             quickest_seconds_ <= kLongestTurnSeconds) {
    counts.warm_ups = kWarmUps;
  }
  calls_ = schedule_calls(workload_, seed, counts);
  takes_turns_ = job_.is_timed &&
                 ((has_room && quickest_seconds_ <= kLongestTurnSeconds) || !fits(counts.timed));
  if (is_huge(workload_)) {
    takes_turns_ = true;
    kept_.clear();
  }
  runner_.renew_time();
  while (!takes_turns_ && kept_.size() < calls_.size()) keep_next_call();
  if (job_.is_timed && !takes_turns_) stopwatch_.require_plausible();
}

CallAnswers ReferenceRun::make_call(const Call& call) {
  CallAnswers answers;
  try {
    const CallOutcome outcome = runner_.run(call);
    if (call.is_trial()) runner_.check_memory();
    stopwatch_.add(call, outcome);
    if (call.has_usual_inputs())
      quickest_seconds_ = std::min(quickest_seconds_, outcome.times.host_seconds);
    answers = CallAnswers::of(outcome.results);
  } catch (const CallFailure&) {
    if (call.phase != Call::Phase::kHard) throw;
    runner_.finish();
    return {.is_left_out = true};
  }
  if (bounds_) bounds_->fit(call, answers);
  if (answers.is_left_out) answers.results.clear();
  return answers;
}

void ReferenceRun::keep_next_call() {
  kept_.push_back(make_call(calls_[kept_.size()]));
  for (Answer& answer : kept_.back().results) answer.save(kept_bytes(workload_));
}

// Calls the reference again, and returns whether it gives the same answers. If it does not, that
// throws an Error, except in a hard trial.
bool ReferenceRun::repeats(size_t index, const CallAnswers& answers) {
  const Call& call = calls_[index];
  const auto difference = check_call(workload_, answers, runner_.run(call)).wrong;
  if (!difference || call.phase == Call::Phase::kHard) return !difference;
  if (job_.reference_may_sample) throw DrawsSamples();
  fail("the reference disagrees with itself on the same inputs: {}", *difference);
}

size_t ReferenceRun::take_turn(size_t first, Runner& solution) {
  const size_t most = calls_[first].is_trial() ? 1 : calls_in_a_turn(job_, workload_);
  size_t end = first + 1;
  while (end < std::min(first + most, calls_.size()) && calls_[end].phase == calls_[first].phase)
    ++end;
  if (first < kept_.size()) return end;
  solution.suspend();
  blame_reference([&] {
    if (first == kept_.size()) {
      stopwatch_ = Stopwatch(job_, workload_);
      runner_.renew_time();
    }
    turn_.clear();
    turn_start_ = first;
    for (size_t i = first; i < end; ++i) turn_.push_back(make_call(calls_[i]));
    if (end == calls_.size() && job_.is_timed) stopwatch_.require_plausible();
  });
  return end;
}

const CallAnswers& ReferenceRun::recheck(size_t index, Runner& solution) {
  CallAnswers& answers = answers_to(index);
  if (std::exchange(answers.is_final, true)) return answers;
  solution.suspend();
  for (Answer& answer : answers.results) answer.save();
  blame_reference([&] { remeasure(index, answers); });
  return answers;
}

}  // namespace assay::kernel
