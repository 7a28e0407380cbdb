#include "workflow/kernel/judge.h"

#include <sys/prctl.h>

#include <algorithm>

#include "compare/kernel/elements.h"
#include "formats/kernel/job_file.h"
#include "os/host.h"
#include "workflow/kernel/answers.h"
#include "workflow/kernel/call_checks.h"

namespace assay::kernel {
namespace {

// What a pass cannot vouch for.
std::vector<std::string> doubts_about(const Job& job, const Answers& answers,
                                      const Correctness& figures) {
  std::vector<std::string> doubts;
  const std::vector<Tensor>& outputs = job.workload.outputs;
  const double largest = std::ranges::max(answers.largest);
  const auto imprecise = [&](const Tensor& output) {
    return !is_float(output.dtype) ||
           suggests_lower_precision(output.dtype, figures.max_abs, largest);
  };
  if (figures.max_abs > 0 && std::ranges::all_of(outputs, imprecise)) {
    doubts.push_back(fmt::format(
        "an error of {:.2g} in values of up to {:.2g} suggests a lower precision than the "
        "outputs'; if that is not allowed, tighten 'tolerance'",
        figures.max_abs, largest));
  }
  if (figures.compared > 0 && std::ranges::none_of(job.workload.inputs, &Input::varies)) {
    doubts.emplace_back("no input changes between calls, so a remembered result would pass");
  } else if (figures.compared > figures.non_finite && largest == 0) {
    doubts.emplace_back("the reference gives only zeros, so a solution that does too would pass");
  }
  return doubts;
}

Evaluation judge_solution(const Job& job, const Answers& answers, const Library& solution) {
  Evaluation evaluation;
  Runner runner(job, answers.stored, solution);
  Stopwatch stopwatch(job.workload);
  std::string moment;
  try {
    runner.load();
    for (size_t i = 0; i < answers.calls.size(); ++i) {
      const Call& call = answers.calls[i];
      moment = "in " + call.label() + ", ";
      const CallOutcome outcome = runner.run(call);
      if (const auto wrong =
              find_wrong_element(job, call, answers.outputs[i], outcome, evaluation.correctness)) {
        throw Failure{Status::kIncorrectNumerical, *wrong};
      }
      stopwatch.add(call, outcome);
    }
    moment.clear();
    evaluation.seconds = stopwatch.seconds();
    evaluation.reference_seconds = answers.seconds;
    evaluation.warnings = doubts_about(job, answers, evaluation.correctness);
    if (const auto warning = stopwatch.host_time_warning()) evaluation.warnings.push_back(*warning);
    evaluation.status = Status::kPassed;
  } catch (const Failure& failure) {
    evaluation.status = failure.status;
    evaluation.reason = moment + failure.reason;
  }
  evaluation.log = runner.finish();
  evaluation.timestamp = utc_now();
  return evaluation;
}

}  // namespace

void judge_job(const fs::path& job_file, const std::function<void(const std::string&)>& say) {
  constexpr uint64_t kMostJobBytes = 10'000'000;
  const Job job = parse_job(read_file(job_file, kMostJobBytes));
  fs::remove(job_file);
  // Closes this process's memory and descriptors in /proc to other processes of the same user.
  ::prctl(PR_SET_DUMPABLE, 0);
  try {
    say(machine_message(job, describe_machine(job.find_gpu)));
    if (job.solutions.empty()) return;
    const Answers answers = find_answers(job);
    for (const Library& solution : job.solutions) {
      say(start_message(job));
      say(evaluation_message(job, judge_solution(job, answers, solution)));
    }
  } catch (const Error& error) {
    say(trouble_message(job, error.what()));
  }
}

}  // namespace assay::kernel
