#include "kernel/eval/evaluate.h"

#include <algorithm>
#include <mutex>

#include "base/parallel.h"
#include "base/text.h"
#include "base/version.h"
#include "kernel/definition/flashinfer_rules.h"
#include "kernel/eval/flags.h"
#include "kernel/eval/placement.h"
#include "kernel/eval/python_program.h"
#include "kernel/eval/sanitizer_pass.h"
#include "kernel/eval/toolset.h"
#include "kernel/torch/batches.h"
#include "kernel/torch/survey.h"
#include "os/files.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

// --timeout is for running. A compiler gets at least this long.
constexpr double kCompileSeconds = 120;

// Whether the reference's text suggests that it draws random numbers. That is only a hint: what
// decides is whether it then gives other outputs for the same inputs.
bool names_a_generator(const SourceFile& reference) {
  // For problems and operators, the survey has already watched torch's generator.
  if (!reference.python || reference.python->files.empty() ||
      !reference.python->problem_file.empty())
    return false;
  const std::string& text = reference.python->files.begin()->second;
  constexpr auto kWords = names("rand", "multinomial", "bernoulli", "dropout", "gumbel", ".sample(",
                                ".exponential_(", ".uniform_(", ".normal");
  return std::ranges::any_of(kWords, [&](std::string_view word) { return contains(text, word); });
}

// Why none of the task's solutions can be evaluated, if that is so.
std::optional<std::string> task_obstacle(const Task& task) {
  if (const std::string& why = task.kernel.definition.unjudged; !why.empty())
    return "not judged: " + why;
  if (!task.workloads.empty()) return std::nullopt;
  if (task.skipped.empty()) return "the data set has no workload for it";
  return fmt::format("each of its {} needs a tensor file that is absent, such as {}",
                     count_of(task.skipped.size(), "workload"), one_line(*task.skipped[0].absent));
}

// The bound of the evaluator that the kernel comes from. FlashInfer-Bench allows the larger of
// `abs` and `rel * size`, which is `rel` with a typical size of `abs / rel`.
Bound upstream_bound(const Definition& definition) {
  if (definition.form == Form::kProblem)
    return {.abs = 1e-4, .rel = 1e-4, .is_for_integers_too = true};
  if (definition.form == Form::kOperator)
    return {.abs = 1e-2, .rel = 1e-2, .is_for_integers_too = true};
  const auto [abs, rel, matched] = flashinfer_tolerance(definition);
  return {.rel = rel, .typical = abs / rel, .matched = matched, .is_for_integers_too = true};
}

// Solutions that are checked against one reference on one device, by their index.
struct SolutionGroup {
  const SourceFile* reference;
  bool on_gpu;
  std::vector<size_t> solutions;
};

class Evaluator {
 public:
  Evaluator(Selection& selection, const fs::path& scratch, const EvaluationOptions& options,
            const Progress& progress)
      : selection_(selection),
        progress_(progress),
        options_(options),
        folder_(scratch),
        judges_(folder_.path(),
                options.launcher ? std::optional(Command{*options.launcher}) : std::nullopt),
        toolset_(find_toolset(selection, options, judges_)) {
    if (!options.has_units()) return;
    progress("finding the samples");
    survey_units(selection, options, toolset_, judges_, folder_.path());
  }

  // Evaluates the operators in batches. Batches that are not timed run side by side.
  std::vector<KernelResult> evaluate_operators(const Finished& finished) const {
    const std::vector<Task>& tasks = selection_.tasks;
    std::vector<KernelResult> results(tasks.size());
    std::mutex mutex;
    size_t done = 0;
    const auto finish = [&](size_t unit, KernelResult result) {
      const std::lock_guard lock(mutex);
      finished(results[unit] = std::move(result));
      progress_(fmt::format("{} of {}", ++done, count_of(tasks.size(), "operator")));
    };
    for (size_t unit = 0; unit < tasks.size(); ++unit) {
      if (task_obstacle(tasks[unit])) finish(unit, evaluate(tasks[unit]));
    }
    size_t workers = 2;
    for (const Task& task : tasks) workers = std::max(workers, task.kernel.solutions.size() + 1);
    const size_t at_once = is_quick() ? parallel_tasks_for(options_, toolset_.machine, workers) : 1;
    const std::vector<OperatorBatch> batches = batches_of(tasks, 2 * at_once);
    parallel_for(batches.size(), at_once, [&](size_t i) {
      const KernelResult whole = evaluate(batches[i].task);
      for (const size_t unit : batches[i].units)
        finish(unit, result_of_unit(tasks[unit], unit, whole));
    });
    return results;
  }

  KernelResult evaluate(const Task& task) const {
    const Form form = task.kernel.definition.form;
    KernelResult result = {
        .definition = task.kernel.definition.name,
        .workloads = task.workloads,
        .seed = selection_.seed,
        .skipped = task.skipped,
        .has_upstream = !options_.needs_project(),
        .form = form,
        .is_timed = !options_.no_timing && !is_quick(),
        .unjudged = form == Form::kDefinition ? "" : task.kernel.definition.unjudged,
        .refusals = task.refusals};
    std::vector<SolutionGroup> groups;
    for (const SourceFile& source : task.kernel.solutions) {
      const auto obstacle = source.unusable ? source.unusable : task_obstacle(task);
      const Placement placement =
          obstacle ? Placement{obstacle} : place_solution(source, task.kernel, toolset_);
      result.solutions.push_back(describe_solution(source, placement, task.kernel.definition));
      if (placement.not_run) continue;
      auto group = std::ranges::find_if(groups, [&](const SolutionGroup& other) {
        return other.reference == placement.reference && other.on_gpu == placement.reference_on_gpu;
      });
      if (group == groups.end()) {
        group = groups.insert(group, {placement.reference, placement.reference_on_gpu});
      }
      group->solutions.push_back(result.solutions.size() - 1);
    }
    for (const SolutionGroup& group : groups) evaluate_group(task, group, result);
    return result;
  }

 private:
  // Whether the workloads are OpInfo's tiny samples; see Job::is_quick.
  bool is_quick() const { return options_.has_operators() && !options_.inputs; }

  // Operators show no progress here, since evaluate_operators() counts them.
  void show_progress(const Task& task, const std::string& text) const {
    if (!options_.has_operators()) progress_(task.kernel.name + ": " + text);
  }

  SolutionResult describe_solution(const SourceFile& source, const Placement& placement,
                                   const Definition& definition) const {
    SolutionResult solution = {.name = source.name,
                               .language = source.language,
                               .on_gpu = placement.on_gpu,
                               .reference_on_gpu = placement.reference_on_gpu,
                               .not_run = placement.not_run};
    if (solution.not_run) return solution;
    solution.is_scored_by_host = definition.form != Form::kDefinition;
    const Machine& machine = toolset_.machine;
    solution.hardware = solution.on_gpu ? machine.gpu : machine.cpu;
    solution.libs = {{"assay", std::string(assay_version())}};
    if (source.python || placement.reference->python) {
      solution.libs.insert(machine.python.begin(), machine.python.end());
    }
    if (!source.python) {
      const Compiler& compiler = toolset_.compilers.at(source.language).for_solutions;
      solution.libs["compiler"] = compiler.version;
      solution.libs["flags"] = flags_of(compiler, definition);
    }
    if (const SourceFile& reference = *placement.reference; !reference.python) {
      solution.libs["reference_compiler"] =
          toolset_.compilers.at(reference.language).for_reference.version;
    }
    if (solution.on_gpu) {
      solution.copy_bandwidth = machine.copy_bandwidth;
      solution.libs.insert({{"cuda_driver", machine.driver}, {"cupti", machine.cupti}});
    }
    return solution;
  }

  std::string flags_of(const Compiler& compiler, const Definition& definition) const {
    return compile_flags(compiler.language, definition.build, compiler.chosen_flags,
                         toolset_.machine);
  }

  // Returns the group's solutions in order, and then their reference. All are compiled at once,
  // which is safe because nothing is being timed.
  std::vector<Compiled> compile_group(const Task& task, const SolutionGroup& group,
                                      const KernelResult& result, const fs::path& folder) const {
    show_progress(task, "compiling");
    const Definition& definition = task.kernel.definition;
    std::vector<Compiled> compiled(group.solutions.size() + 1);
    parallel_for(compiled.size(), core_count(), [&](size_t i) {
      const bool is_reference = i == group.solutions.size();
      const SourceFile& source =
          is_reference ? *group.reference : task.kernel.solutions[group.solutions[i]];
      const fs::path own_folder = folder / std::to_string(i);
      if (source.python) {
        const bool on_gpu =
            is_reference ? group.on_gpu : result.solutions[group.solutions[i]].on_gpu;
        compiled[i] = lay_out_program(source, definition, on_gpu, own_folder, selection_.timeout);
        return;
      }
      const CompilerPair& pair = toolset_.compilers.at(source.language);
      const Compiler& compiler = is_reference ? pair.for_reference : pair.for_solutions;
      compiled[i] = compile_source(compiler, flags_of(compiler, definition), source, own_folder,
                                   std::max(selection_.timeout, kCompileSeconds));
    });
    if (const auto& error = compiled.back().error) {
      fail("{}: the reference does not compile: {}{}{}", display_path(group.reference->path),
           error->reason, error->log.empty() ? "" : "\n", error->log);
    }
    return compiled;
  }

  void evaluate_group(const Task& task, const SolutionGroup& group, KernelResult& result) const {
    const TemporaryFolder builds(folder_.path());
    const std::vector<Compiled> compiled = compile_group(task, group, result, builds.path());
    const Definition& definition = task.kernel.definition;
    Job job = {.python = toolset_.python,
               .reference = compiled.back().library,
               .reference_may_sample = names_a_generator(*group.reference),
               .workloads = task.workloads,
               .is_measured = !definition.tolerance,
               .tolerance = definition.tolerance.value_or(TensorTolerance()),
               .has_upstream = result.has_upstream,
               .upstream = upstream_bound(definition),
               .upstream_passes_nan = definition.form == Form::kOperator,
               .form = definition.form,
               .is_quick = is_quick(),
               .is_timed = result.is_timed,
               .seed = selection_.seed,
               .timeout = selection_.timeout,
               .most_workers = toolset_.machine.most_workers,
               .memory_bytes = toolset_.machine.memory_bytes};
    for (size_t i = 0; i < group.solutions.size(); ++i) {
      if (!compiled[i].error) job.solutions.push_back(compiled[i].library);
    }
    const JobResult job_result = judges_.evaluate(job, [&](const std::vector<Workload>& some) {
      show_progress(task, (some.size() == 1 ? some[0].label() : count_of(some.size(), "workload")));
    });
    if (job_result.trouble) return mark_not_judged(task, group, job_result, result);
    auto next = job_result.evaluations.begin();
    std::vector<SolutionResult*> judged;
    for (size_t i = 0; i < group.solutions.size(); ++i) {
      SolutionResult& solution = result.solutions[group.solutions[i]];
      solution.evaluations =
          compiled[i].error ? std::vector(task.workloads.size(), *compiled[i].error) : *next++;
      if (definition.form == Form::kDefinition) excuse_missing_package(solution);
      if (!compiled[i].error) judged.push_back(&solution);
    }
    if (!options_.no_sanitize && group.on_gpu) show_progress(task, "compute-sanitizer");
    job.sanitizer = toolset_.machine.sanitizer;
    sanitize(judges_, job, judged, !options_.no_sanitize);
  }

  // A solution may import torch or Triton in a way that python_imports() does not see. If the
  // interpreter really lacks the package, the solution is listed as not run, and not as failed.
  void excuse_missing_package(SolutionResult& solution) const {
    const std::string package = solution.evaluations.front().missing_module;
    if (package != "torch" && package != "triton") return;
    if (toolset_.machine.python.contains(package)) return;
    solution.not_run = lacks_package(package, toolset_);
    solution.evaluations.clear();
  }

  // For trouble that is no solution's fault. In a project, a reference at fault throws an Error.
  void mark_not_judged(const Task& task, const SolutionGroup& group, const JobResult& job_result,
                       KernelResult& result) const {
    std::string reason = fmt::format("not judged: {}", kDrawsSamples);
    if (!job_result.trouble->draws_samples) {
      const Workload& workload = task.workloads[job_result.troubled_workload];
      reason = fmt::format("{}: {} with {}: {}", to_string(workload.where), workload.label(),
                           group.reference->path.filename().string(), job_result.trouble->cause);
      if (options_.has_units()) reason = result.unjudged = job_result.trouble->cause;
      if (options_.needs_project()) throw Error(reason);
      result.at_fault = true;
    }
    for (const size_t solution : group.solutions) result.solutions[solution].not_run = reason;
  }

  const Selection& selection_;
  const Progress& progress_;
  const EvaluationOptions& options_;
  TemporaryFolder folder_;
  JudgeClient judges_;
  Toolset toolset_;
};

}  // namespace

std::vector<KernelResult> evaluate_kernels(Selection& selection, const fs::path& scratch,
                                           const EvaluationOptions& options,
                                           const Progress& progress, const Finished& finished) {
  make_folders(scratch);
  const Evaluator evaluator(selection, scratch, options, progress);
  if (options.has_operators()) return evaluator.evaluate_operators(finished);
  std::vector<KernelResult> results;
  for (const Task& task : selection.tasks) finished(results.emplace_back(evaluator.evaluate(task)));
  return results;
}

}  // namespace assay::kernel
