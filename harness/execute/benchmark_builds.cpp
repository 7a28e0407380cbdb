#include "execute/benchmark_builds.h"

#include <algorithm>

#include "base/parallel.h"
#include "execute/command_env.h"
#include "execute/output_files.h"
#include "os/checksum.h"
#include "os/executables.h"
#include "os/files.h"

namespace assay {
namespace {

constexpr const char* kChangedInputs =
    "changed $ASSAY_INPUTS, which every variant reads; write to the current folder instead";

fs::path work_stem(const fs::path& run_folder, const Benchmark& benchmark, size_t number) {
  return run_folder / "work" /
         fmt::format("{}-{}", fs::path(benchmark.name).filename().string(), number);
}

// The line that people read, and a checksum by which a change in any other line shows too.
std::string recorded_version(const std::string& version) {
  const std::string line = short_version(version);
  return line == version ? line : fmt::format("{} [{}]", line, checksum_of(version).substr(0, 8));
}

std::string describe_run(const Variant& variant, const Mode& mode) {
  std::string text = mode.source.dir.empty() ? "" : "cd " + mode.source.dir + "; ";
  if (variant.launcher) text += to_string(*variant.launcher) + " ";
  return text + to_string(mode.run) + (mode.stdin_file.empty() ? "" : " < " + mode.stdin_file);
}

}  // namespace

Sides::Sides(const Plan& plan, const Benchmark& benchmark, size_t number,
             const fs::path& run_folder, Jobs& jobs)
    : plan_(plan),
      benchmark_(benchmark),
      run_folder_(run_folder),
      stem_(work_stem(run_folder, benchmark, number)),
      jobs_(jobs),
      inputs_(benchmark, stem_) {}

Sides::BuildKey Sides::key_of(const SideTask& task) const {
  const auto first = std::ranges::find_if(
      benchmark_.modes, [&](const Mode& mode) { return mode.shares_build_with(*task.mode); });
  const size_t side = task.toolset == &plan_.reference
                          ? 0
                          : 1 + static_cast<size_t>(task.toolset - plan_.candidates.data());
  return {first - benchmark_.modes.begin(), side};
}

fs::path Sides::side_folder(const char* kind, const Mode& mode, const Variant& variant) const {
  const Variant& reference = plan_.reference.variant;
  const bool is_own_candidate = variant.name == reference.name && &variant != &reference;
  // One folder, not three levels: with many small benchmarks, making folders is the main cost.
  const auto part = [](const std::string& name) {
    return "@" + replace_all(replace_all(name, "%", "%25"), "@", "%40");
  };
  return run_folder_ / kind /
         (benchmark_.name + part(mode.name) + part(is_own_candidate ? ".itself" : variant.name));
}

// With benchmarks to spare, each thread has its own, and more threads would only cost time.
size_t Sides::threads() const {
  const size_t jobs = plan_.request.jobs;
  return plan_.benchmarks.size() < 16 * jobs ? jobs : 1;
}

void Sides::build_one(Build& build) {
  const Variant& variant = build.workspace.variant();
  const Jobs::Turn turn(jobs_, fmt::format("building {} ({})", benchmark_.name, variant.name));
  build.workspace.copy_source();
  const std::string& source = build.first_mode->source.folder;
  if (&variant == &plan_.reference.variant && !source.empty()) {
    // A project may be its own source, and then its baselines and rules are not what is built.
    const bool is_project = fs::equivalent(plan_.project.root / source, plan_.project.root);
    build.source_checksum = tree_checksum(
        build.workspace.folder(),
        is_project ? std::vector<std::string>{"baselines", "rules"} : std::vector<std::string>());
  }
  build.failure =
      build.workspace.build(side_folder("builds", *build.first_mode, variant) / "build.log");
  if (&variant == &plan_.reference.variant)
    build.stamp = tree_stamp(build.workspace.folder()).checksum;
}

bool Sides::reference_has_leftovers(const Mode& mode) const {
  const Build& build = builds_.at(key_of({&mode, &plan_.reference}));
  const fs::path& copy = build.workspace.folder();
  return tree_stamp(copy, OutputFiles(mode, copy).present()).checksum != build.stamp;
}

void Sides::rebuild_reference(const Mode& mode) {
  Build& build = builds_.at(key_of({&mode, &plan_.reference}));
  build.workspace.remove();
  build_one(build);
}

void Sides::build(const std::vector<SideTask>& tasks) {
  if (!std::exchange(prepared_, true) && inputs_.in_use()) {
    const Jobs::Turn turn(jobs_, "preparing " + benchmark_.name);
    unprepared_ = inputs_.prepare(plan_.project, plan_.reference.variant,
                                  run_folder_ / "prepares" / benchmark_.name / "prepare.log");
  }
  if (unprepared_) return;
  std::vector<Build*> fresh;
  bool one_at_a_time = threads() == 1;
  for (const SideTask& task : tasks) {
    const BuildKey key = key_of(task);
    if (builds_.contains(key)) continue;
    // Of one length for all sides: a program may pad the path, and its length moves the stack.
    const fs::path folder = fmt::format("{}.{}.{:03}", stem_.string(), key.first, key.second);
    const Workspace workspace(plan_.project, task.toolset->variant, *task.mode, folder,
                              inputs_.folder());
    fresh.push_back(&builds_.emplace(key, Build{workspace, task.mode}).first->second);
    one_at_a_time = one_at_a_time || (task.mode->build && mentions_inputs(*task.mode->build));
  }
  parallel_for(fresh.size(), one_at_a_time ? 1 : threads(), [&](size_t i) {
    Build& build = *fresh[i];
    build_one(build);
    if (one_at_a_time && build.first_mode->build && inputs_.undo_changes()) {
      build.failure =
          Capture{.variant = build.workspace.variant().name,
                  .failure = Failure{fmt::format("has a build that {}", kChangedInputs)}};
    }
  });
  if (!one_at_a_time && inputs_.undo_changes()) {
    unprepared_ =
        Capture{.variant = plan_.reference.variant.name,
                .failure = Failure{"or a candidate changed $ASSAY_INPUTS while they built side by "
                                   "side; assay cannot tell which, but can with -j 1"}};
  }
}

Execution Sides::run(const SideTask& task, const std::string& occasion, bool observe_gpu) {
  const Variant& variant = task.toolset->variant;
  if (unprepared_) return {*unprepared_};
  const Build& build = builds_.at(key_of(task));
  if (build.failure) return {*build.failure};
  if (inputs_.spoiled()) {
    return {
        {.variant = variant.name,
         .failure = Failure{
             "could not run, through no fault of its own: an earlier run changed $ASSAY_INPUTS"}}};
  }
  const Jobs::Turn turn(
      jobs_, fmt::format("{} {} ({})", occasion.starts_with("timed") ? "timing" : "running",
                         label_of(benchmark_.name, task.mode->name), variant.name));
  const fs::path folder = side_folder("outputs", *task.mode, variant);
  Execution execution =
      build.workspace.run(*task.mode, occasion.empty() ? folder : folder / occasion, observe_gpu);
  if (benchmark_.prepare) execution.capture.outputs.paths.push_back(inputs_.preparation_path());
  if (inputs_.undo_changes()) execution.capture.failure = {kChangedInputs};
  if (inputs_.was_made_unasked()) {
    execution.capture.failure = {
        "or a side beside it made $ASSAY_INPUTS, which only 'prepare' may fill"};
  }
  return execution;
}

std::vector<Capture> Sides::run_all(const std::vector<SideTask>& tasks) {
  build(tasks);
  // Taking turns on the inputs is what tells who changed them.
  std::map<BuildKey, std::vector<size_t>> by_folder;
  for (size_t i = 0; i < tasks.size(); ++i)
    by_folder[inputs_.in_use() ? BuildKey() : key_of(tasks[i])].push_back(i);
  std::vector<Capture> captures(tasks.size());
  parallel_for(by_folder.size(), threads(), [&](size_t queue) {
    for (const size_t i : std::next(by_folder.begin(), static_cast<ptrdiff_t>(queue))->second) {
      captures[i] = run(tasks[i], "", tasks[i].toolset->variant.gpu).capture;
    }
  });
  for (size_t i = 0; i < tasks.size(); ++i) warn_of_same_binary(tasks[i], captures[i]);
  return captures;
}

void Sides::warn_of_same_binary(const SideTask& task, Capture& capture) {
  if (task.toolset == &plan_.reference || capture.failure ||
      (task.mode->source.folder.empty() && !task.mode->build))
    return;
  const auto executables_of = [&](const Toolset* toolset) -> const std::string& {
    Build& build = builds_.at(key_of({task.mode, toolset}));
    if (!build.executables) build.executables = executables_checksum(build.workspace.folder());
    return *build.executables;
  };
  if (executables_of(task.toolset).empty() ||
      executables_of(task.toolset) != executables_of(&plan_.reference))
    return;
  capture.warnings.push_back(
      {"same-binary", fmt::format("{} and {} have the same executables, so this may validate "
                                  "nothing; does the build use the variants' variables?",
                                  plan_.reference.variant.name, capture.variant)});
}

Provenance Sides::provenance_of(const Mode& mode) const {
  const auto or_none = [](const std::string& text) { return text.empty() ? kNotSet : text; };
  const auto build = builds_.find(key_of({&mode, &plan_.reference}));
  std::vector<std::string> commands;
  for (const auto* command : {&benchmark_.prepare, &mode.build}) {
    if (*command) commands.push_back(to_string(**command));
  }
  return {.version = or_none(recorded_version(plan_.reference.version)),
          .env = describe_environment(plan_.reference.variant, mode),
          .source = or_none(build == builds_.end() ? "" : build->second.source_checksum),
          .build = or_none(join(commands, "\n")),
          .run = describe_run(plan_.reference.variant, mode),
          .hardware = hardware_of({&plan_.reference})};
}

void Sides::remove_work() const {
  for (const auto& [key, build] : builds_) build.workspace.remove();
  inputs_.remove();
}

}  // namespace assay
