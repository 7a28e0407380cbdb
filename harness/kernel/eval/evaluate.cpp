#include "kernel/eval/evaluate.h"

#include <algorithm>
#include <map>

#include "base/parallel.h"
#include "base/text.h"
#include "base/version.h"
#include "kernel/eval/selection.h"
#include "kernel/eval/toolchains.h"
#include "kernel/judge/judge_client.h"
#include "kernel/judge/values.h"
#include "kernel/scores/trace.h"
#include "os/files.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

// --timeout is for running. A compiler gets at least this long.
constexpr double kCompileSeconds = 120;

// By its uuid, so that a workload's inputs don't depend on which others are evaluated.
uint64_t workload_seed(uint64_t seed, const Workload& workload) {
  for (const char byte : workload.uuid) seed = random_bits(seed, static_cast<uint8_t>(byte));
  return seed;
}

bool needs_language(const Selection& selection, Language language) {
  return std::ranges::any_of(selection.tasks, [&](const Task& task) {
    return std::ranges::any_of(task.kernel.solutions, [&](const SourceFile& solution) {
      return solution.language == language ||
             task.kernel.reference_for(solution.language).language == language;
    });
  });
}

class Evaluator {
 public:
  // Everything is built in the project's state, which a launcher's machine sees too.
  Evaluator(const Project& project, const EvaluationOptions& options, const Selection& selection,
            const Progress& progress)
      : selection_(selection),
        progress_(progress),
        folder_(project.state / "kernels"),
        judges_(folder_.path(),
                options.launcher ? std::optional(Command{*options.launcher}) : std::nullopt),
        machine_(judges_.describe(needs_language(selection, Language::kCuda))) {
    for (const Language language : {Language::kCpp, Language::kCuda}) {
      if (!needs_language(selection, language)) continue;
      toolchains_[language] = find_toolchain(
          language, language == Language::kCuda ? options.nvcc : options.cxx, machine_);
    }
  }

  KernelResult evaluate(const Task& task) const {
    KernelResult result = {task.kernel.definition.name, task.workloads, {}, selection_.seed};
    for (const SourceFile& source : task.kernel.solutions) {
      result.solutions.push_back(describe_solution(task.kernel, source));
    }
    for (const SourceFile& reference : task.kernel.references) {
      std::vector<size_t> group;
      for (size_t i = 0; i < result.solutions.size(); ++i) {
        const SolutionResult& solution = result.solutions[i];
        if (!solution.not_run && solution.reference_language == reference.language) {
          group.push_back(i);
        }
      }
      if (!group.empty()) evaluate_group(task, reference, group, result);
    }
    return result;
  }

 private:
  SolutionResult describe_solution(const Kernel& kernel, const SourceFile& source) const {
    SolutionResult solution = {source.name, source.language,
                               kernel.reference_for(source.language).language};
    const SolutionCompiler& own = toolchains_.at(source.language);
    const SolutionCompiler& references = toolchains_.at(solution.reference_language);
    solution.not_run = own.unavailable;
    if (!own.unavailable && references.unavailable) {
      solution.not_run = "the only reference is CUDA, and " + *references.unavailable;
    }
    solution.hardware = machine_.cpu;
    solution.libs = {{"assay", std::string(assay_version())},
                     {"compiler", own.for_solutions.version},
                     {"flags", own.for_solutions.flags},
                     {"reference_compiler", references.for_reference.version}};
    if (source.language == Language::kCuda) {
      solution.hardware = machine_.gpu;
      solution.copy_bandwidth = machine_.copy_bandwidth;
      solution.libs.insert({{"cuda_driver", machine_.driver}, {"cupti", machine_.cupti}});
    }
    return solution;
  }

  // The group's solutions, then their reference. Nothing is timed meanwhile.
  std::vector<Compiled> compile_group(const Task& task, const SourceFile& reference,
                                      const std::vector<size_t>& group,
                                      const fs::path& folder) const {
    progress_(task.kernel.name + ": compiling");
    std::vector<Compiled> compiled(group.size() + 1);
    parallel_for(compiled.size(), core_count(), [&](size_t i) {
      const bool is_reference = i == group.size();
      const SourceFile& source = is_reference ? reference : task.kernel.solutions[group[i]];
      const SolutionCompiler& toolchain = toolchains_.at(source.language);
      compiled[i] =
          compile_source(is_reference ? toolchain.for_reference : toolchain.for_solutions, source,
                         folder / std::to_string(i), std::max(selection_.timeout, kCompileSeconds));
    });
    if (const auto& error = compiled.back().error) {
      fail("{}: the reference does not compile: {}{}{}", display_path(reference.path),
           error->reason, error->log.empty() ? "" : "\n", error->log);
    }
    return compiled;
  }

  // `group` indexes the solutions that are checked against `reference`.
  void evaluate_group(const Task& task, const SourceFile& reference,
                      const std::vector<size_t>& group, KernelResult& result) const {
    const TemporaryFolder builds(folder_.path());
    const std::vector<Compiled> compiled = compile_group(task, reference, group, builds.path());
    Job job = {.reference = compiled.back().library,
               .tolerance = task.kernel.definition.tolerance,
               .timeout = selection_.timeout};
    for (size_t i = 0; i < group.size(); ++i) {
      if (!compiled[i].error) job.solutions.push_back(compiled[i].library);
    }
    for (const Workload& workload : task.workloads) {
      progress_(task.kernel.name + ": " + workload.label());
      job.workload = workload;
      job.seed = workload_seed(selection_.seed, workload);
      const std::vector<Evaluation> evaluations = judge(job, reference);
      auto next = evaluations.begin();
      for (size_t i = 0; i < group.size(); ++i) {
        result.solutions[group[i]].evaluations.push_back(compiled[i].error ? *compiled[i].error
                                                                           : *next++);
      }
    }
  }

  std::vector<Evaluation> judge(const Job& job, const SourceFile& reference) const {
    try {
      return judges_.evaluate(job);
    } catch (const Error& error) {
      fail("{}: {} with {}: {}", to_string(job.workload.where), job.workload.label(),
           reference.path.filename().string(), error.what());
    }
  }

  const Selection& selection_;
  const Progress& progress_;
  TemporaryFolder folder_;
  JudgeClient judges_;
  Machine machine_;
  std::map<Language, SolutionCompiler> toolchains_;
};

}  // namespace

std::vector<KernelResult> evaluate_kernels(
    const Project& project, const EvaluationOptions& options, const Progress& progress,
    const std::function<void(const KernelResult&)>& finished) {
  const Selection selection = select_tasks(project, options);
  make_state_folder(project);
  make_folders(project.state / "kernels");
  const Evaluator evaluator(project, options, selection, progress);
  std::vector<KernelResult> results;
  for (const Task& task : selection.tasks) finished(results.emplace_back(evaluator.evaluate(task)));
  return results;
}

void append_traces(const fs::path& file, const KernelResult& kernel) {
  if (file.has_parent_path()) make_folders(file.parent_path());
  FileWriter writer(file, FileWriter::Existing::kAppend);
  std::optional<FileLock> lock;
  char last = '\n';
  if (fs::is_regular_file(file)) {
    lock.emplace(file, FileLock::Kind::kExclusive);
    if (const uint64_t size = fs::file_size(file)) FileSource(file).read_at(size - 1, {&last, 1});
  }
  // A line that was cut short must not take the first new one with it.
  writer.write((last == '\n' ? "" : "\n") + trace_lines(kernel));
  writer.close();
}

}  // namespace assay::kernel
