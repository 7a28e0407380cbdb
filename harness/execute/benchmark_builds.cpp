#include "execute/benchmark_builds.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "base/text.h"
#include "execute/provenance.h"
#include "os/checksum.h"

namespace assay {

SharedBuild& BenchmarkBuilds::shared_build(const SideTask& task) {
  return pool_.build(index_, mode_index(task), *task.side,
                     (task.fresh ? 1 : 0) + (started_over_ ? 2 : 0));
}

fs::path BenchmarkBuilds::side_folder(const char* kind, const SideTask& task) const {
  constexpr size_t kLongestName = 255;
  const std::string& variant = task.side->variant.name;
  const bool is_own_candidate =
      variant == pool_.reference().variant.name && !task.side->is_reference();
  // One folder, not three levels: with many small benchmarks, making folders is the main cost.
  const auto part = [](const std::string& name) {
    return "@" + replace_all(replace_all(replace_all(name, "%", "%25"), "@", "%40"), "/", "%2f");
  };
  const fs::path folder =
      pool_.folder() / kind /
      (benchmark_.name + part(task.mode->name) + part(is_own_candidate ? ".itself" : variant));
  return folder.filename().native().size() <= kLongestName
             ? folder
             : folder.parent_path() / checksum_of(folder.string());
}

void BenchmarkBuilds::ensure(const SideTask& task, bool wait) {
  const auto make = [&](const fs::path& parent) {
    BuildSpec spec = task.mode->build;
    spec.limits = pool_.group(index_, mode_index(task)).limits;
    const fs::path logs = side_folder("builds", task);
    return pool_.executor().build(
        spec, task.side->variant,
        {.label = benchmark_.name,
         .parent = parent,
         .log = (task.fresh ? logs / name_of(RunKind::kRerun) : logs) / "build.log",
         .inputs = inputs_,
         .record_source = task.side->is_reference() && !task.fresh});
  };
  shared_build(task).ensure(make, wait);
}

void BenchmarkBuilds::build(const std::vector<SideTask>& tasks) {
  if (!inputs_) inputs_ = pool_.inputs(index_);
  const bool one_at_a_time = std::ranges::any_of(tasks, [](const SideTask& task) {
    return task.mode->build.command && mentions_inputs(*task.mode->build.command);
  });
  // First those that no other benchmark is at, so that no thread waits while there is work.
  parallel_for(tasks.size(), one_at_a_time ? 1 : threads_,
               [&](size_t i) { ensure(tasks[i], one_at_a_time); });
  for (const SideTask& task : tasks) ensure(task, true);
}

// What is shared is waited for as long as any of its users would. A benchmark that would have given
// up sooner fails as it does alone, so that its verdict does not depend on what runs beside it.
std::optional<Capture> BenchmarkBuilds::own_timeout(const SideTask& task) {
  const auto timed_out = [](const Build& build, Stage stage, double timeout) {
    return Capture{.variant = build.variant.name,
                   .folder = build.log.parent_path(),
                   .command = build.command,
                   .failure = Failure{fmt::format("did not {}: the command timed out after {}",
                                                  name_of(stage), format_seconds(timeout)),
                                      "", Stage::kTimeout}};
  };
  const Build& build = shared_build(task).build();
  if (build.failure && build.failure->failure->blameless) return std::nullopt;
  if (const auto& prepare = benchmark_.prepare; prepare &&
                                                prepare->limits.timeout < inputs_->timeout &&
                                                inputs_->seconds > prepare->limits.timeout)
    return timed_out(
        {.variant = pool_.reference().variant, .command = inputs_->command, .log = inputs_->log},
        Stage::kPrepare, prepare->limits.timeout);
  if (const double timeout = task.mode->build.limits.timeout;
      timeout < build.spec.limits.timeout && build.seconds > timeout)
    return timed_out(build, Stage::kBuild, timeout);
  return std::nullopt;
}

const Build& BenchmarkBuilds::build_to_run_in(const SideTask& task) {
  SharedBuild& shared = shared_build(task);
  if (shared.build().failure || !pool_.group(index_, mode_index(task)).needs_copies())
    return shared.build();
  std::unique_lock lock(mutex_);
  std::unique_ptr<Workspace>& copy = copies_[&shared];
  lock.unlock();
  if (!copy) {
    copy = shared.take_copy();
    copy->build().inputs = inputs_;
  }
  return copy->build();
}

Capture BenchmarkBuilds::run(const SideTask& task, RunKind kind, bool observe_gpu,
                             std::string_view round) {
  if (auto failed = own_timeout(task)) return std::move(*failed);
  fs::path folder = side_folder("outputs", task);
  if (kind != RunKind::kFirst)
    folder /= fmt::format("{}{}", name_of(kind), round.empty() ? "" : fmt::format("-{}", round));
  std::optional<RunSpec> limited;
  if (task.timeout) limited.emplace(task.mode->run).limits.timeout = *task.timeout;
  return pool_.executor().run(build_to_run_in(task), limited ? *limited : task.mode->run,
                              {(kind == RunKind::kTimed ? "timing " : "running ") +
                                   label_of(benchmark_.name, task.mode->name),
                               folder, observe_gpu, task.preload, kind == RunKind::kFirst});
}

std::vector<Capture> BenchmarkBuilds::run_all(const std::vector<SideTask>& tasks, RunKind kind,
                                              std::string_view round) {
  build(tasks);
  const bool take_turns = std::ranges::any_of(
      tasks, [&](const SideTask& task) { return shared_build(task).build().takes_turns(); });
  std::vector<const SharedBuild*> folders;
  std::vector<std::vector<size_t>> queues;
  for (size_t i = 0; i < tasks.size(); ++i) {
    const SharedBuild* folder = take_turns ? nullptr : &shared_build(tasks[i]);
    const auto queue = static_cast<size_t>(std::ranges::find(folders, folder) - folders.begin());
    if (queue == folders.size()) {
      folders.push_back(folder);
      queues.emplace_back();
    }
    queues[queue].push_back(i);
  }
  std::vector<Capture> captures(tasks.size());
  parallel_for(queues.size(), threads_, [&](size_t queue) {
    for (const size_t i : queues[queue])
      captures[i] = run(tasks[i], kind, tasks[i].side->variant.gpu, round);
  });
  for (size_t i = 0; i < tasks.size(); ++i) warn_of_same_binary(tasks[i], captures[i]);
  return captures;
}

bool BenchmarkBuilds::give_back_copies() {
  for (auto& [shared, copy] : copies_) {
    if (copy) shared->give_back(std::move(copy));
  }
  return !std::exchange(copies_, {}).empty();
}

bool BenchmarkBuilds::ran_in_patched_copy(const SideTask& task) {
  const auto copy = copies_.find(&shared_build(task));
  return copy != copies_.end() && copy->second->build().is_patched &&
         pool_.group(index_, mode_index(task)).users > 1;
}

void BenchmarkBuilds::stop_sharing() {
  give_back_copies();
  pool_.unshare(index_);
}

void BenchmarkBuilds::start_over() {
  give_back_copies();
  started_over_ = true;
}

void BenchmarkBuilds::warn_of_same_binary(const SideTask& task, Capture& capture) {
  if (task.side->is_reference() || capture.failure) return;
  const std::string& own = shared_build(task).build().executables;
  if (own.empty() || own != shared_build({task.mode, &pool_.reference()}).build().executables)
    return;
  capture.warnings.push_back(
      {"same-binary", fmt::format("{} and {} have the same executables, so this may validate "
                                  "nothing; does the build use the variants' variables?",
                                  pool_.reference().variant.name, capture.variant)});
}

Provenance BenchmarkBuilds::provenance(const Mode& mode) {
  const Build& build = shared_build({&mode, &pool_.reference()}).build();
  return provenance_of(benchmark_, mode, pool_.reference(), build.source_checksum);
}

void BenchmarkBuilds::release(bool keep) {
  give_back_copies();
  pool_.release(index_, keep);
}

}  // namespace assay
