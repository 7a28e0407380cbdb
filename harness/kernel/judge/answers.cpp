#include "kernel/judge/answers.h"

#include <algorithm>
#include <random>

#include "base/text.h"
#include "kernel/judge/machine.h"
#include "kernel/judge/output_checker.h"
#include "kernel/judge/stopwatch.h"
#include "kernel/judge/values.h"
#include "kernel/judge/vetting.h"

namespace assay::kernel {
namespace {

// Running out would end a worker, and look like the solution's fault.
void require_memory(const Workload& workload, const std::vector<Call>& calls) {
  const auto whole = static_cast<uint64_t>(std::ranges::count(calls, true, &Call::whole));
  const uint64_t needed = 3 * workload.bytes() + (whole - 1) * workload.output_bytes();
  const uint64_t present = host_memory_bytes();
  if (needed > present) {
    fail("evaluating it takes about {} of memory, and this machine has {}", format_bytes(needed),
         format_bytes(present));
  }
}

std::string stored_bytes(const Input& input) {
  if (input.origin != Origin::kSafetensors) return "";
  std::string bytes(input.tensor.bytes(), '\0');
  FileSource(input.path).read_at(input.file_offset, bytes);
  return bytes;
}

// By its uuid, so that a workload's inputs don't depend on which others are evaluated.
uint64_t workload_seed(uint64_t seed, const Workload& workload) {
  for (const char byte : workload.uuid) seed = random_bits(seed, static_cast<uint8_t>(byte));
  return seed;
}

void require_repeatable(const Job& job, const Workload& workload, const Answers& answers,
                        Runner& runner) {
  // A few samples can come out the same by chance.
  const int repeats = job.reference_may_sample ? 20 : 1;
  const size_t last = answers.outputs.size() - 1;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    require_same_answer(job, workload, answers, last, runner.run(answers.calls[last]));
  }
}

// All of them, unless the reference is so slow that they would use up its time.
size_t timed_calls_for(double call_seconds, double timeout) {
  constexpr size_t kFewest = 5;
  if (call_seconds * (kWarmUps + kTimedCalls) < 0.8 * timeout) return kTimedCalls;
  return std::max(kFewest, static_cast<size_t>(0.3 * timeout / call_seconds));
}

}  // namespace

Answers find_answers(const Job& job, const Workload& workload, WorkerPool& workers) {
  std::random_device entropy;
  const uint64_t seed = workload_seed(job.seed, workload);
  const uint64_t secret = uint64_t{entropy()} << 32 | entropy();
  Answers answers = {.calls = schedule_calls(workload, seed, secret)};
  require_memory(workload, answers.calls);
  for (const Input& input : workload.inputs) answers.stored.push_back(stored_bytes(input));

  Runner runner(job, workload, answers.stored, job.reference, workers);
  Stopwatch stopwatch(workload);
  const auto make_next_call = [&] {
    const Call& call = answers.calls[answers.outputs.size()];
    const CallOutcome outcome = runner.run(call);
    stopwatch.add(call, outcome);
    std::vector<Answer>& outputs = answers.outputs.emplace_back();
    for (const auto bytes : outcome.outputs) outputs.push_back({SavedBytes(bytes), job.tolerance});
    return outcome.times.host_seconds;
  };
  try {
    runner.load();
    double quickest = job.timeout;
    while (answers.calls[answers.outputs.size()].phase == Call::Phase::kTrial) {
      quickest = std::min(quickest, make_next_call());
    }
    // Samples must not be taken for a loose tolerance, nor an unwritten element for a race.
    if (job.reference_may_sample) require_repeatable(job, workload, answers, runner);
    vet_trials(workload, job.tolerance, answers);
    if (!job.reference_may_sample) require_repeatable(job, workload, answers, runner);
    if (const size_t timed = timed_calls_for(quickest, job.timeout); timed < kTimedCalls) {
      answers.calls = schedule_calls(workload, seed, secret, timed);
      answers.doubts.push_back(fmt::format(
          "the reference takes {} a call, so only {} are timed; a longer --timeout allows more",
          format_seconds(quickest), timed));
    }
    while (answers.outputs.size() < answers.calls.size()) make_next_call();
    answers.time = stopwatch.time();
  } catch (const CallFailure& failure) {
    fail_reference(failure, runner);
  }
  runner.finish();
  return answers;
}

void require_same_answer(const Job& job, const Workload& workload, const Answers& answers,
                         size_t index, const CallOutcome& outcome) {
  const auto difference =
      OutputChecker(workload).check(answers.calls[index], answers.outputs[index], outcome);
  if (!difference) return;
  if (job.reference_may_sample) throw DrawsSamples();
  fail("the reference disagrees with itself on the same inputs: {}", *difference);
}

void fail_reference(const CallFailure& failure, Runner& runner) {
  const std::string log = runner.finish();
  fail("the reference failed with {}: {}{}{}", name_of(failure.status), failure.reason,
       log.empty() ? "" : "\n", log);
}

}  // namespace assay::kernel
