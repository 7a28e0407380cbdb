#include "kernel/torch/units.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/encoding.h"
#include "base/text.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

std::optional<uint64_t> leading_number(std::string_view text) {
  uint64_t number = 0;
  const bool is_number =
      std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return is_number ? std::optional(number) : std::nullopt;
}

// The number after "problem_" in level_1_problem_19_sample_0_kernel.
std::optional<uint64_t> number_after(std::string_view name, std::string_view word) {
  const size_t at = name.find(word);
  return at == std::string_view::npos ? std::nullopt
                                      : leading_number(name.substr(at + word.size()));
}

std::vector<fs::path> python_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const std::string& name : list_folder(folder)) {
    if (name.ends_with(".py") && !name.starts_with('.') && name != "__init__.py")
      files.push_back(folder / name);
  }
  return files;
}

void require_folder(const std::string& option, const fs::path& path) {
  if (!fs::is_directory(path)) fail("{} {}: there is no such folder", option, path.string());
}

// Marks the source as one that gets torch tensors, whatever it imports.
SourceFile with_torch(SourceFile source) {
  if (!source.python || !source.definition.empty())
    fail("{} must be a Python file", source.path.string());
  match_definition(source, {});
  source.python->imports.insert("torch");
  return source;
}

Task problem_task(const fs::path& file, std::vector<SourceFile> solutions) {
  SourceFile reference = with_torch(read_source(file, Language::kPython));
  constexpr const char* kProblemFile = "problem/model.py";
  const std::string text = reference.python->files.begin()->second;
  reference.python = {.files = {{kProblemFile, text}},
                      .entry_file = kProblemFile,
                      .function = "Model",
                      .imports = reference.python->imports,
                      .problem_file = kProblemFile};
  for (SourceFile& solution : solutions) {
    solution = with_torch(std::move(solution));
    solution.python->files[kProblemFile] = text;
    solution.python->problem_file = kProblemFile;
    solution.python->function = "ModelNew";
  }
  const std::string name = printable(file.stem().string());
  return {.kernel = {.name = name,
                     .definition = {.name = name, .form = Form::kProblem},
                     .references = {reference},
                     .solutions = std::move(solutions)},
          .unit_source = fs::absolute(file)};
}

Task operator_task(const std::string& name, std::vector<SourceFile> solutions) {
  for (SourceFile& solution : solutions) solution = with_torch(std::move(solution));
  const SourceFile reference = {"operator", Language::kPython, "operator",
                                PythonProgram{.imports = {"torch"}}};
  const std::string shown = printable(name);
  return {.kernel = {.name = shown,
                     .definition = {.name = shown, .form = Form::kOperator},
                     .references = {reference},
                     .solutions = std::move(solutions)},
          .unit_source = shown};
}

// The solutions to a problem among a run's files, in the order of their sample numbers. A run's
// folder may hold other levels too.
std::vector<SourceFile> samples_for(const fs::path& problem, const std::vector<fs::path>& files) {
  const auto level = number_after(fs::absolute(problem).parent_path().filename().string(), "level");
  const auto number = leading_number(problem.filename().string());
  std::multimap<uint64_t, fs::path> samples;
  for (const fs::path& file : files) {
    const std::string name = file.filename();
    if (number && number_after(name, "_problem_") == number &&
        (!level || number_after(name, "level_") == level))
      samples.emplace(number_after(name, "_sample_").value_or(0), file);
  }
  std::vector<SourceFile> solutions;
  for (const auto& [sample, file] : samples) {
    if (number_after(file.filename().string(), "level_") !=
        number_after(samples.begin()->second.filename().string(), "level_"))
      fail(
          "--solutions has several levels' files for {}; put the problems in a folder such as "
          "level1",
          problem.string());
    solutions.push_back(read_source(file, Language::kPython));
  }
  return solutions;
}

}  // namespace

void select_problems(const EvaluationOptions& options, const std::vector<SourceFile>& given,
                     Selection& selection) {
  const fs::path path = *options.problems;
  if (!fs::exists(path)) fail("--problems {}: there is no such file or folder", path.string());
  if (given.empty() == !options.solution_folder)
    fail("--problems needs either --solutions DIR or --solution FILE");
  std::vector<fs::path> problems =
      fs::is_directory(path) ? python_files_in(path) : std::vector{path};
  if (problems.empty())
    fail("--problems {}: it has no .py file; name one level's folder", path.string());
  if (!given.empty() && problems.size() > 1)
    fail("--solution is for one problem, so name its file");
  std::ranges::stable_sort(
      problems, {}, [](const fs::path& file) { return leading_number(file.filename().string()); });
  if (options.solution_folder) require_folder("--solutions", *options.solution_folder);
  const std::vector<fs::path> files =
      options.solution_folder ? python_files_in(*options.solution_folder) : std::vector<fs::path>();
  for (const fs::path& problem : problems)
    selection.tasks.push_back(
        problem_task(problem, given.empty() ? samples_for(problem, files) : given));
  if (std::ranges::all_of(selection.tasks,
                          [](const Task& task) { return task.kernel.solutions.empty(); })) {
    fail(
        "--solutions {}: no file is named for one of these problems, as "
        "level_1_problem_19_sample_0_kernel.py is",
        *options.solution_folder);
  }
}

void select_operators(const EvaluationOptions& options, const std::vector<SourceFile>& given,
                      Selection& selection) {
  if (options.inputs && !options.dtypes.empty())
    fail("--dtype is for OpInfo's samples, and a trace has its own types");
  if (options.inputs) selection.trace = decode_document(read_file(*options.inputs, 100'000'000));
  if (given.empty() == options.single_operator.has_value())
    fail("give either --operators DIR, or --operator NAME with --solution FILE");
  if (options.single_operator)
    return selection.tasks.push_back(operator_task(*options.single_operator, given));
  const fs::path folder = *options.operators;
  require_folder("--operators", folder);
  for (const std::string& name : list_folder(folder)) {
    if (name.starts_with('.') || name == "__pycache__" || !fs::is_directory(folder / name))
      continue;
    std::vector<SourceFile> solutions;
    for (const fs::path& file : python_files_in(folder / name))
      solutions.push_back(read_source(file, Language::kPython));
    if (solutions.empty()) {
      selection.without_solutions.push_back(name);
    } else {
      selection.tasks.push_back(operator_task(name, std::move(solutions)));
    }
  }
  if (selection.tasks.empty())
    fail("--operators {}: it has no folder with a .py file, such as add__Tensor/", folder.string());
}

}  // namespace assay::kernel
