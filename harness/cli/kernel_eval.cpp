#include <algorithm>
#include <memory>

#include "base/json.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/kernel.h"
#include "cli/report_files.h"
#include "kernel/eval/evaluate.h"
#include "kernel/scores/score.h"
#include "kernel/scores/scores.h"
#include "kernel/scores/summary.h"
#include "kernel/scores/trace.h"
#include "model/verdict.h"
#include "os/file.h"

namespace assay {
namespace {

struct KernelEvalArguments : kernel::EvaluationOptions {
  std::optional<std::string> traces;
  ReportFiles files;
};

// Without a project, nothing is written beside the files unless a launcher has to see it.
fs::path scratch_folder(Project project, const KernelEvalArguments& arguments,
                        const Globals& globals) {
  if (!arguments.needs_project()) {
    if (!arguments.launcher && !globals.state) return fs::temp_directory_path();
    project.state = fs::absolute(globals.state.value_or(".assay"));
  }
  make_state_folder(project);
  return project.state / "kernels";
}

// What the user calls the things that are evaluated.
std::string task_noun(const KernelEvalArguments& arguments) {
  if (arguments.dataset) return "definition";
  return arguments.operators ? "operator" : "kernel";
}

// Says why the evaluation ends with status 2.
std::string trouble_with(const std::vector<kernel::KernelResult>& results) {
  for (const kernel::KernelResult& result : results) {
    const bool is_unit = result.form != kernel::Form::kDefinition;
    if (result.at_fault || (is_unit && !kernel::why_not_judged(result).empty()))
      return result.definition + " could not be judged, through no solution's fault";
    if (const auto why = kernel::first_without_score(result); why && !is_unit)
      return result.definition + " on " + *why;
  }
  return "no solution ran: " + results.front().solutions.front().not_run.value_or("");
}

int kernel_eval_action(const KernelEvalArguments& arguments, const Globals& globals) {
  const ReportFiles& files = arguments.files;
  if (arguments.traces == "-" && (globals.json == "-" || files.takes_stdout())) {
    fail("--traces and {} cannot both go to standard output",
         globals.json == "-" ? "--json" : "a report");
  }
  if (arguments.traces && arguments.no_timing)
    fail("a Trace of a right solution has its time, so --traces cannot go with --no-timing");
  if (arguments.traces && arguments.has_units())
    fail("a Trace is for a definition, so --traces cannot go with problems or operators");
  files.check(globals);
  files.discard_old(globals, arguments.solutions);
  const Project project = arguments.needs_project() ? find_project(globals.state) : Project();
  Console console(globals, arguments.traces == "-" || files.takes_stdout(), arguments.solutions);
  const auto keep_traces = [&](const kernel::KernelResult& result) {
    if (arguments.traces == "-") return write_output("-", kernel::trace_lines(result));
    if (arguments.traces) kernel::append_traces(*arguments.traces, result);
  };
  keep_traces({});  // a file that cannot be written is better found out now
  kernel::Selection selection = kernel::select_tasks(project, arguments);
  const auto results = kernel::evaluate_kernels(
      selection, scratch_folder(project, arguments, globals), arguments,
      [&](const std::string& text) { console.show_progress(text); },
      [&](const kernel::KernelResult& result) {
        console.print(kernel::scores_text(result, console.palette()));
        keep_traces(result);
      });
  console.print(kernel::scores_summary(results));
  if (const auto& idle = selection.without_solutions; !idle.empty()) {
    console.print(count_of(idle.size(), "more " + task_noun(arguments)) +
                  " with no solution: " + one_line(join(idle, ", "), 60) + "\n");
  }
  console.write_json(kernel::scores_json(results));
  files.write_pages(kernel::scores_report(results), {});
  for (const std::string& mistake : selection.mistakes) console.note("assay: " + mistake);
  if (!selection.mistakes.empty()) return kStatusTrouble;
  const int status = kernel::exit_status(results);
  if (status == kStatusTrouble) console.note("assay: " + trouble_with(results));
  return status;
}

}  // namespace

Subcommand kernel_eval_command() {
  const auto arguments = std::make_shared<KernelEvalArguments>();
  return {
      .name = "eval",
      .summary = "Compile solutions, check them against the reference, time and rank them",
      .options = arguments->files.with_page_options(
          {{"NAME", "", "Kernels (default: all)", &arguments->kernels},
           {"--solution", "FILE", "In place of solutions/; - is standard input",
            &arguments->solutions},
           {"--language",
            "LANGUAGE",
            "Of --solution: cpp, cuda or python",
            &arguments->language,
            false,
            {"cpp", "cuda", "python", "triton"}},
           {"--dataset", "DIR", "A FlashInfer-Bench data set, in place of kernels/",
            &arguments->dataset},
           {"--problems", "PATH", "A KernelBench level's folder, or one problem's file",
            &arguments->problems},
           {"--solutions", "DIR", "For --problems: a run's folder of ModelNew files",
            &arguments->solution_folder},
           {"--operators", "DIR", "BackendBench's folders, one for each ATen operator",
            &arguments->operators},
           {"--operator", "NAME", "One of them, such as add.Tensor, with --solution",
            &arguments->single_operator},
           {"--inputs", "FILE", "A TorchBench trace, in place of OpInfo's samples",
            &arguments->inputs},
           {"--dtype", "TYPE", "Of OpInfo's samples (default: float32 and bfloat16)",
            &arguments->dtypes},
           {"--suite", "S", "Only workloads/S.jsonl; smoke is the quick one", &arguments->suites},
           {"--timeout", "SECONDS", "For a solution on a workload (default: 120)",
            &arguments->timeout},
           {"--seed", "N", "Repeat the inputs of an earlier evaluation", &arguments->seed},
           {"--no-timing", "", "Only check, with a few calls for each workload",
            &arguments->no_timing},
           {"--no-sanitize", "", "Leave out compute-sanitizer on a GPU", &arguments->no_sanitize},
           {"--cxx", "COMMAND", "Compiles the C++ solutions (default: g++)",
            &arguments->cxx.program},
           {"--cxx-flags,--cxxflags", "FLAGS", "Beside or in place of -O3 -std=c++20",
            &arguments->cxx.flags},
           {"--nvcc", "COMMAND", "Compiles the CUDA solutions", &arguments->nvcc.program},
           {"--nvcc-flags,--nvccflags", "FLAGS", "Likewise, and the GPU's -arch",
            &arguments->nvcc.flags},
           {"--python", "PROGRAM", "Runs Python and Triton (default: python3)", &arguments->python},
           {"--launcher", "COMMAND", "Run under it: 'srun --gres=gpu:1'", &arguments->launcher},
           {"--traces", "FILE", "Append FlashInfer-Bench Traces", &arguments->traces}}),
      .action = [arguments](const Globals& globals) {
        return kernel_eval_action(*arguments, globals);
      }};
}

}  // namespace assay
