#include "kernel/judge/answers.h"

#include <unistd.h>

#include <random>

#include "base/text.h"
#include "kernel/judge/call_checks.h"
#include "kernel/judge/elements.h"

namespace assay::kernel {
namespace {

// Running out would end a worker, and look like the solution's fault.
void require_memory(const Workload& workload) {
  const uint64_t needed = 3 * workload.bytes() + 6 * workload.output_bytes();
  const auto present = static_cast<uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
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

// Returns the output's largest magnitude.
double vet_output(const Job& job, const Answers& answers, size_t index) {
  const Tensor& tensor = job.workload.outputs[index];
  ElementSummary all;
  for (size_t trial = 0; trial < kTrials; ++trial) {
    const ElementSummary survey =
        survey_elements(tensor.dtype, answers.outputs[trial][index], job.tolerance);
    if (survey.first_unwritten) {
      fail("the reference leaves {} unwritten", tensor.element_name(*survey.first_unwritten));
    }
    all.largest = std::max(all.largest, survey.largest);
    all.any_finite |= survey.any_finite;
    all.zeros_agree &= survey.zeros_agree;
  }
  if (tensor.elements() > 0 && !all.any_finite) {
    fail("the reference gives nothing but NaN or infinities for '{}', so nothing would be compared",
         tensor.name);
  }
  if (all.zeros_agree && all.largest > 0) {
    fail(
        "the tolerance (abs {}, rel {}) is so loose that all zeros would pass for '{}', whose "
        "values reach {:.3g}; tighten 'tolerance' in the definition",
        job.tolerance.abs, job.tolerance.rel, tensor.name, all.largest);
  }
  return all.largest;
}

// A race or an unwritten integer in the reference would otherwise be blamed on every solution.
void require_repeatable(const Job& job, const Answers& answers, Runner& runner) {
  constexpr size_t kLastTrial = kTrials - 1;
  const Call& call = answers.calls[kLastTrial];
  std::vector<Correctness> ignored(job.workload.outputs.size());
  if (const auto difference =
          find_wrong_element(job, call, answers.outputs[kLastTrial], runner.run(call), ignored)) {
    fail("the reference disagrees with itself on the same inputs: {}", *difference);
  }
}

}  // namespace

Answers find_answers(const Job& job) {
  require_memory(job.workload);
  std::random_device entropy;
  Answers answers;
  answers.calls = schedule_calls(job.workload, job.seed, uint64_t{entropy()} << 32 | entropy());
  for (const Input& input : job.workload.inputs) answers.stored.push_back(stored_bytes(input));

  Runner runner(job, answers.stored, job.reference);
  Stopwatch stopwatch(job.workload);
  try {
    runner.load();
    for (const Call& call : answers.calls) {
      const CallOutcome outcome = runner.run(call);
      stopwatch.add(call, outcome);
      answers.outputs.emplace_back(outcome.outputs.begin(), outcome.outputs.end());
      if (answers.outputs.size() != kTrials) continue;
      for (size_t i = 0; i < job.workload.outputs.size(); ++i) {
        answers.largest.push_back(vet_output(job, answers, i));
      }
      require_repeatable(job, answers, runner);
    }
    answers.seconds = stopwatch.seconds();
  } catch (const CallFailure& failure) {
    const std::string log = runner.finish();
    fail("the reference failed with {}: {}{}{}", name_of(failure.status), failure.reason,
         log.empty() ? "" : "\n", log);
  }
  return answers;
}

}  // namespace assay::kernel
