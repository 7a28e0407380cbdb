#include "kernel/judge/judge.h"

#include <sys/prctl.h>

#include <algorithm>

#include "kernel/judge/answers.h"
#include "kernel/judge/call_checks.h"
#include "kernel/judge/elements.h"
#include "kernel/judge/job_file.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

// What a pass cannot vouch for: the first such thing.
std::optional<std::string> doubt_about(const Workload& workload, const Answers& answers,
                                       const std::vector<Correctness>& figures) {
  if (workload.output_bytes() == 0) return std::nullopt;
  if (std::ranges::none_of(workload.inputs, &Input::varies)) {
    return "no input changes between calls, so a remembered result would pass";
  }
  for (size_t i = 0; i < figures.size(); ++i) {
    const Tensor& output = workload.outputs[i];
    if (figures[i].compared > 0 && answers.largest[i] == 0) {
      return fmt::format("the reference gives only zeros{} for '{}', which takes no work",
                         figures[i].non_finite > 0 ? " and values that are not finite" : "",
                         output.name);
    }
    if (suggests_lower_precision(output.dtype, figures[i].max_abs, answers.largest[i])) {
      return fmt::format(
          "an error of {:.2g} in '{}', whose values reach {:.2g}, suggests a lower precision than "
          "{}; if that is not allowed, tighten 'tolerance'",
          figures[i].max_abs, output.name, answers.largest[i], name_of(output.dtype));
    }
  }
  return std::nullopt;
}

Evaluation judge_solution(const Job& job, const Answers& answers, const Library& solution) {
  Evaluation evaluation;
  Runner runner(job, answers.stored, solution);
  Stopwatch stopwatch(job.workload);
  std::vector<Correctness> figures(job.workload.outputs.size());
  std::string moment;
  try {
    runner.load();
    for (size_t i = 0; i < answers.calls.size(); ++i) {
      const Call& call = answers.calls[i];
      moment = "in " + call.label() + ", ";
      const CallOutcome outcome = runner.run(call);
      if (const auto wrong = find_wrong_element(job, call, answers.outputs[i], outcome, figures)) {
        throw CallFailure{Status::kIncorrectNumerical, *wrong};
      }
      stopwatch.add(call, outcome);
    }
    moment.clear();
    evaluation.seconds = stopwatch.seconds();
    evaluation.reference_seconds = answers.seconds;
    for (const auto& warning :
         {doubt_about(job.workload, answers, figures), stopwatch.host_time_warning()}) {
      if (warning) evaluation.warnings.push_back(*warning);
    }
    evaluation.status = Status::kPassed;
  } catch (const CallFailure& failure) {
    evaluation.status = failure.status;
    evaluation.reason = moment + failure.reason;
  }
  for (const Correctness& of_output : figures) accumulate(evaluation.correctness, of_output);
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
