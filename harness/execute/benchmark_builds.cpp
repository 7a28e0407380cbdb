#include "execute/benchmark_builds.h"

#include "base/parallel.h"
#include "base/text.h"
#include "execute/output_files.h"
#include "execute/provenance.h"
#include "os/executables.h"
#include "os/files.h"

namespace assay {

BenchmarkBuilds::BenchmarkBuilds(const RunContext& context, const Benchmark& benchmark,
                                 size_t number)
    : context_(context),
      benchmark_(benchmark),
      stem_(context.folder / "work" /
            fmt::format("{}-{}", fs::path(benchmark.name).filename().string(), number)) {}

fs::path BenchmarkBuilds::side_folder(const char* kind, const SideTask& task) const {
  const std::string& variant = task.side->variant.name;
  const bool is_own_candidate =
      variant == context_.reference.variant.name && !task.side->is_reference();
  // One folder, not three levels: with many small benchmarks, making folders is the main cost.
  const auto part = [](const std::string& name) {
    return "@" + replace_all(replace_all(name, "%", "%25"), "@", "%40");
  };
  return context_.folder / kind /
         (benchmark_.name + part(task.mode->name) + part(is_own_candidate ? ".itself" : variant));
}

BenchmarkBuilds::Entry BenchmarkBuilds::build_one(const SideTask& task) {
  const Key key = key_of(task);
  const BuildSpec& spec = task.mode->build;
  Entry entry;
  // Of one length for all sides: a program may pad the path, and its length moves the stack.
  BuildOptions options = {benchmark_.name,
                          fmt::format("{}.{}.{:03}", stem_.string(), key.first, key.second),
                          side_folder("builds", task) / "build.log", inputs_};
  if (task.side->is_reference() && !spec.source.folder.empty()) {
    options.after_copy = [&](const fs::path& copy) {
      // A project may be its own source, and then its baselines and rules are not what is built.
      const fs::path& project = context_.executor.project().root;
      const bool is_project = fs::equivalent(project / spec.source.folder, project);
      entry.source_checksum =
          tree_checksum(copy, is_project ? std::vector<std::string>{"baselines", "rules"}
                                         : std::vector<std::string>());
    };
  }
  entry.build = context_.executor.build(spec, task.side->variant, options);
  if (task.side->is_reference()) entry.stamp = tree_stamp(entry.build.folder).checksum;
  return entry;
}

bool BenchmarkBuilds::reference_has_leftovers(const Mode& mode) const {
  const Entry& entry = builds_.at(key_of({&mode, &context_.reference}));
  const fs::path& copy = entry.build.folder;
  return tree_stamp(copy, OutputFiles(mode.build.source, mode.run.outputs, copy).present())
             .checksum != entry.stamp;
}

void BenchmarkBuilds::rebuild_reference(const Mode& mode) {
  const SideTask task = {&mode, &context_.reference};
  remove_tree(build_of(task).parent);
  builds_[key_of(task)] = build_one(task);
}

void BenchmarkBuilds::build(const std::vector<SideTask>& tasks) {
  if (!inputs_) {
    inputs_ =
        context_.executor.prepare(benchmark_, context_.reference.variant, stem_,
                                  context_.folder / "prepares" / benchmark_.name / "prepare.log");
  }
  std::vector<SideTask> fresh;
  for (const SideTask& task : tasks) {
    if (builds_.try_emplace(key_of(task)).second) fresh.push_back(task);
  }
  parallel_for(fresh.size(), context_.threads,
               [&](size_t i) { builds_.at(key_of(fresh[i])) = build_one(fresh[i]); });
  if (!inputs_->failure && inputs_->undo_changes()) {
    inputs_->failure = Capture{
        .variant = context_.reference.variant.name,
        .failure =
            Failure{"or a candidate changed $ASSAY_INPUTS in a build; assay cannot tell which"}};
  }
}

Capture BenchmarkBuilds::run(const SideTask& task, RunKind kind, bool observe_gpu) {
  const fs::path folder = side_folder("outputs", task);
  return context_.executor.run(
      build_of(task), task.mode->run,
      {(kind == RunKind::kTimed ? "timing " : "running ") +
           label_of(benchmark_.name, task.mode->name),
       kind == RunKind::kFirst ? folder : folder / name_of(kind), observe_gpu});
}

std::vector<Capture> BenchmarkBuilds::run_all(const std::vector<SideTask>& tasks) {
  build(tasks);
  std::map<Key, std::vector<size_t>> queues;
  for (size_t i = 0; i < tasks.size(); ++i)
    queues[inputs_->in_use() ? Key() : key_of(tasks[i])].push_back(i);
  std::vector<Capture> captures(tasks.size());
  parallel_for(queues.size(), context_.threads, [&](size_t queue) {
    for (const size_t i : std::next(queues.begin(), static_cast<ptrdiff_t>(queue))->second)
      captures[i] = run(tasks[i], RunKind::kFirst, tasks[i].side->variant.gpu);
  });
  for (size_t i = 0; i < tasks.size(); ++i) warn_of_same_binary(tasks[i], captures[i]);
  return captures;
}

void BenchmarkBuilds::warn_of_same_binary(const SideTask& task, Capture& capture) {
  const BuildSpec& spec = task.mode->build;
  if (task.side->is_reference() || capture.failure || (spec.source.folder.empty() && !spec.command))
    return;
  const auto executables_of = [&](const Side& side) -> const std::string& {
    Entry& entry = builds_.at(key_of({task.mode, &side}));
    if (!entry.executables) entry.executables = executables_checksum(entry.build.folder);
    return *entry.executables;
  };
  if (executables_of(*task.side).empty() ||
      executables_of(*task.side) != executables_of(context_.reference))
    return;
  capture.warnings.push_back(
      {"same-binary", fmt::format("{} and {} have the same executables, so this may validate "
                                  "nothing; does the build use the variants' variables?",
                                  context_.reference.variant.name, capture.variant)});
}

Provenance BenchmarkBuilds::provenance(const Mode& mode) const {
  return provenance_of(benchmark_, mode, context_.reference,
                       builds_.at(key_of({&mode, &context_.reference})).source_checksum);
}

void BenchmarkBuilds::remove_work() const {
  for (const auto& [key, entry] : builds_) remove_tree(entry.build.parent);
  if (inputs_) inputs_->remove();
}

}  // namespace assay
