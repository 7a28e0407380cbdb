#include <algorithm>
#include <chrono>
#include <set>

#include "execute/shards.h"
#include "judge/result.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"
#include "run/benchmark_judge.h"
#include "run/run.h"
#include "run/shards/job_array.h"
#include "run/shards/merge.h"
#include "store/runs.h"

namespace assay {
namespace {

// Slurm ends a preempted task with SIGTERM and starts it again from the top. So only an attempt
// that was not ended gives its report the name that is collected.
constexpr const char* kTaskScript = R"(#!/bin/sh
report={folder}/"shard-$SLURM_ARRAY_TASK_ID.json"
[ -e "$report" ] && exit 0
ended=
trap ended=yes TERM INT HUP
{assay} --shard "$SLURM_ARRAY_TASK_ID/{count}" --json "$report.part"
status=$?
[ -z "$ended" ] && [ $status -lt 128 ] && [ -s "$report.part" ] && mv "$report.part" "$report"
exit $status
)";

// Each task is `assay run` of one shard, inside this run's folder.
std::string task_script(const Plan& plan, const RunFolder& folder, int count) {
  const RunRequest& request = plan.request;
  std::vector<std::string> words = {own_program().string(),
                                    "-C",
                                    plan.project.root.string(),
                                    "run",
                                    "--state",
                                    plan.project.state.string(),
                                    "--task-of",
                                    folder.name(),
                                    "--reference",
                                    plan.reference().variant.rule_name()};
  if (request.against) words.insert(words.end(), {"--against", *request.against});
  if (request.gates.fail_on_drift) words.emplace_back("--fail-on-drift");
  for (const std::string& name : request.candidates.value_or(std::vector<std::string>()))
    words.insert(words.end(), {"--candidate", name});
  if (request.metric) words.push_back("--metric=" + *request.metric);
  if (request.no_timing) words.emplace_back("--no-timing");
  if (request.gates.allow_drift) words.emplace_back("--allow-drift");
  if (request.gates.require_baseline) words.emplace_back("--require-baseline");
  if (const auto percent = request.gates.max_slowdown)
    words.insert(words.end(), {"--max-slowdown", fmt::to_string(*percent)});
  if (request.jobs_chosen) words.insert(words.end(), {"-j", std::to_string(request.jobs)});
  words.insert(words.end(), request.benchmarks.begin(), request.benchmarks.end());
  return fmt::format(kTaskScript, fmt::arg("folder", shell_quote(folder.path().string())),
                     fmt::arg("assay", to_string(Command{.words = words})),
                     fmt::arg("count", count));
}

class SlurmRun {
 public:
  SlurmRun(const Plan& plan, const RunFolder& folder, int count, const RunListener& listener)
      : plan_(plan), folder_(folder), count_(count), listener_(listener) {}

  void wait_for(JobArray& array) {
    using std::chrono::milliseconds;
    // Often at first, and then seldom enough to spare a busy controller.
    milliseconds pause(250);
    for (JobArray::State state = array.poll(); state.waiting + state.running > 0;
         state = array.poll()) {
      if (collect() && !array.is_in_touch()) return array.release();
      listener_.progress(fmt::format(
          "Slurm job {}: {} of {} done, {} running, {} waiting", array.id(), shards_.size(),
          count_of(static_cast<uint64_t>(count_), "shard"), state.running, state.waiting));
      sleep_until(std::chrono::steady_clock::now() + pause);
      pause = std::min(pause * 11 / 10, milliseconds(15'000));
    }
    // A shared file system may show a task's file a little after the task has ended.
    for (int tries = 0; !collect() && tries < 10; ++tries)
      sleep_until(std::chrono::steady_clock::now() + milliseconds(500));
    for (int task = 1; task <= count_; ++task) {
      if (!has_shard(task)) collect_cut_short(task, array);
    }
  }

  Report finish(const Report& start, const JobArray& array) const {
    Report whole = shards_.empty() ? start : join_shards(shards_);
    whole.run = start.run;
    set_invocation(whole, start.invocation);
    whole.needs_timing = start.needs_timing;
    whole.whole = start.whole;
    whole.started = start.started;
    whole.folders.push_back(folder_.name());
    for (int task = 1; task <= count_; ++task) {
      if (!has_shard(task)) add_lost(task, array, whole.results);
    }
    std::ranges::stable_sort(whole.results, name_less, &Result::benchmark);
    settle_and_announce(whole.results, plan_, listener_);
    return whole;
  }

 private:
  bool has_shard(int task) const {
    return std::ranges::any_of(
        shards_, [&](const ShardReport& shard) { return shard.report.shard->index == task; });
  }

  const Report& add_shard(const fs::path& file) {
    Report& report = shards_.emplace_back(read_shard(file.string())).report;
    set_invocation(report, plan_.project.invocation);
    announce_unsuspected(report.results, listener_);
    return report;
  }

  // Returns whether all are in. Listing the folder makes NFS look afresh.
  bool collect() {
    const std::vector<std::string> files = list_folder(folder_.path());
    for (int task = 1; task <= count_; ++task) {
      const std::string file = fmt::format("shard-{}.json", task);
      if (has_shard(task) || !std::ranges::binary_search(files, file)) continue;
      add_shard(folder_.path() / file);
    }
    return shards_.size() == static_cast<size_t>(count_);
  }

  // A task that was cancelled, or met its time limit, keeps the verdicts that it had reached.
  void collect_cut_short(int task, const JobArray& array) {
    const fs::path file = folder_.path() / fmt::format("shard-{}.json.part", task);
    if (!is_present(file) || fs::is_empty(file)) return;
    const Report& report = add_shard(file);
    std::set<std::string> unjudged;
    for (const Result& result : report.results) {
      if (result.verdict == Verdict::kError) unjudged.insert(result.benchmark);
    }
    if (!unjudged.empty()) note_lost(task, array, {unjudged.begin(), unjudged.end()});
  }

  void note_lost(int task, const JobArray& array,
                 const std::vector<std::string>& benchmarks) const {
    listener_.note(fmt::format("assay: Slurm task {}_{} left no result for {}; its log is {}",
                               array.id(), task, join(benchmarks, ", "),
                               display_path(array.log_of(task))));
  }

  void add_lost(int task, const JobArray& array, std::vector<Result>& results) const {
    std::vector<Result> lost;
    std::vector<std::string> benchmarks;
    const std::vector<int> shards = shards_of(plan_.benchmarks, count_);
    for (size_t i = 0; i < plan_.benchmarks.size(); ++i) {
      if (shards[i] != task) continue;
      const Benchmark& benchmark = plan_.benchmarks[i];
      benchmarks.push_back(benchmark.name);
      for (const Mode& mode : benchmark.modes) {
        for (size_t pairing = 0; pairing < plan_.pairings() && !mode.is_supporting; ++pairing) {
          Observation seen = initial_observation(plan_, benchmark, mode, pairing);
          seen.error =
              fmt::format("no result: Slurm task {}_{} was lost or cancelled", array.id(), task);
          lost.push_back(result_of(std::move(seen), plan_.request.gates,
                                   {plan_.project.command("run " + shell_quote(benchmark.name))}));
        }
      }
    }
    if (lost.empty()) return;
    lost.front().log = read_tail(array.log_of(task), 8);
    listener_.judged(lost);
    note_lost(task, array, benchmarks);
    std::ranges::move(lost, std::back_inserter(results));
  }

  const Plan& plan_;
  const RunFolder& folder_;
  int count_;
  const RunListener& listener_;
  std::vector<ShardReport> shards_;
};

}  // namespace

// The variants are probed by the tasks: a login node may lack the toolchains and the GPU.
Report run_on_slurm(const Plan& plan, std::optional<int> shards,
                    const std::vector<std::string>& options, const RunListener& listener) {
  catch_interrupts();
  prepare_state_folder(plan.project, plan.suite);
  const int count =
      std::min(shards.value_or(plan.suite.slurm.shards), static_cast<int>(plan.benchmarks.size()));
  const Report start = start_report(plan);
  const RunFolder folder(plan.project.state, start.run);
  const fs::path script = folder.path() / "task.sh";
  write_file(script, task_script(plan, folder, count));
  std::vector<std::string> all_options = plan.suite.slurm.options;
  all_options.insert(all_options.end(), options.begin(), options.end());

  JobArray array(script, count, folder.path(), all_options);
  listener.note(fmt::format("submitted Slurm job {} with {}", array.id(),
                            count_of(static_cast<uint64_t>(count), "shard")));
  begin_run(plan, start);
  listener.started(plan, start);
  SlurmRun run(plan, folder, count, listener);
  run.wait_for(array);
  Report report = run.finish(start, array);
  store_run(plan, folder, {}, true, report);
  return report;
}

}  // namespace assay
