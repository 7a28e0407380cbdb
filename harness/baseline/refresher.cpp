#include "baseline/refresher.h"

#include <algorithm>
#include <set>

#include "baseline/golden_refresh.h"
#include "baseline/judge_refresh.h"
#include "os/files.h"
#include "os/git.h"
#include "os/host.h"
#include "os/process.h"
#include "report/wording.h"
#include "store/baseline_writer.h"
#include "store/outputs.h"

namespace assay {
namespace {

// What the decision log records of a refresh.
BaselineChange change_of(const Refresh& refresh) {
  BaselineChange change = {refresh.key, "none", refresh.agreed, refresh.pinned};
  change.changed = refresh.changed;
  for (const NewGolden& golden : refresh.golden) change.golden.push_back(golden.path);
  if (refresh.kind == RefreshKind::kDamaged) change.previous = "damaged: " + refresh.reason;
  if (!refresh.drift) return change;
  change.previous = refresh.drift->agree ? "still in agreement" : "drifted";
  change.figures = describe_figures(*refresh.drift);
  if (const auto& first = refresh.drift->first) {
    change.first =
        fmt::format("{}: {} -> {}", describe_place(*first), first->expected.value_or("nothing"),
                    first->actual.value_or("nothing"));
  }
  return change;
}

std::multimap<fs::path, ModeName> golden_users_in(const std::vector<Benchmark>& benchmarks,
                                                  const Project& project) {
  std::multimap<fs::path, ModeName> users;
  for (const Benchmark& benchmark : benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      for (const GoldenFiles& files : mode.golden) {
        for (const std::string& path :
             files.to_make.empty() ? files.paths : std::vector{files.to_make})
          users.emplace(fs::weakly_canonical(project.root / path),
                        ModeName{benchmark.name, mode.name});
      }
    }
  }
  return users;
}

std::string unified_diff(const std::string& name, const fs::path& old, const fs::path& now) {
  return capture_process({"diff", "-uN", "--label", "saved/" + name, "--label", "new/" + name,
                          old.string(), now.string()},
                         caller_environment())
      .output;
}

}  // namespace

Decision start_decision(const Project& project, Action action, const DecisionReason& reason) {
  if (trim(reason.why).empty())
    fail("--why needs the reason, for whoever reads the decision log in a year");
  return {.id = new_id(),
          .action = action,
          .who = user_identity(project.root),
          .when = utc_now_precisely(),
          .why = reason.why,
          .rejected = reason.rejected};
}

Refresher::Refresher(const Project& project, const std::vector<std::string>& benchmarks,
                     const std::optional<std::string>& run, const RefreshOptions& options)
    : project_(project),
      baselines_(project.root),
      options_(options),
      benchmarks_(load_rules(project).benchmarks) {
  if (options.golden != GoldenUse::kKeep) golden_users_ = golden_users_in(benchmarks_, project);
  benchmarks_ = select_benchmarks(std::move(benchmarks_), benchmarks);
  const History history(project.state);
  std::map<ModeName, std::string> latest;
  if (run) {
    runs_.emplace(*run, load_stored_run(project, history, run));
  } else {
    const ProjectIdentity identity = identity_of(project);
    latest = history.latest_runs(identity);
    if (latest.empty() && history.has_only_others_than(identity)) fail_on_runs_of_others(project);
  }
  const std::set<std::string> named(benchmarks.begin(), benchmarks.end());
  for (const Benchmark& benchmark : benchmarks_) {
    const size_t before = entries_.size();
    for (const Mode& mode : benchmark.modes) {
      const auto found = latest.find({benchmark.name, mode.name});
      if (mode.is_compared() && !mode.is_compile_only() && (run || found != latest.end()))
        add_entry(benchmark, mode, history, run ? *run : found->second);
    }
    if (entries_.size() == before && (named.contains(benchmark.name) || !benchmark.has_all_modes)) {
      fail("{} compared outputs of '{}'; first: {}",
           run ? "run " + *run + " has no" : "no stored run has", benchmark.name,
           project_.command("run " + shell_quote(benchmark.name)));
    }
  }
  if (entries_.empty())
    fail(
        "no stored run has compared outputs of these benchmarks; first: {}\n"
        "to see what someone else has accepted since a git revision: {}",
        project_.command("run"), project_.command("baseline diff REF"));
}

void Refresher::add_entry(const Benchmark& benchmark, const Mode& mode, const History& history,
                          const std::string& run) {
  try {
    if (!runs_.contains(run) && !load_errors_.contains(run))
      runs_.emplace(run, load_stored_run(project_, history, run));
  } catch (const Error& error) {
    load_errors_[run] = error.what();
  }
  if (load_errors_.contains(run)) {
    entries_.push_back({.mode = &mode,
                        .run = nullptr,
                        .refresh = {.key = {"", benchmark.name, mode.name},
                                    .kind = RefreshKind::kRefused,
                                    .run = run,
                                    .reason = load_errors_[run]}});
  } else if (auto refresh = refresh_from_run(runs_.at(run), benchmark.name, mode)) {
    entries_.push_back({&mode, &runs_.at(run), std::move(*refresh)});
  }
}

const ModeCaptures& Refresher::captures_of(const Entry& entry) const {
  return *entry.run->find(entry.refresh.key.benchmark, entry.refresh.key.mode);
}

// The id of the newest run that a decision took its baselines from. Empty if that is not known.
std::string Refresher::newest_run_of(const std::string& decision) const {
  const auto [known, is_new] = newest_runs_.try_emplace(decision);
  try {
    if (is_new) {
      for (const std::string& run : baselines_.decision(decision).runs)
        known->second = std::max(known->second, run);
    }
  } catch (const Error&) {
    // `baseline verify` and `baseline log` tell of a decision that is gone or damaged.
  }
  return known->second;
}

Refresh Refresher::against_baseline(const Entry& entry,
                                    const std::vector<BaselineKey>& existing) const {
  Refresh refresh = entry.refresh;
  if (refresh.kind == RefreshKind::kRefused) return refresh;
  judge_refresh(refresh, *entry.run, *entry.mode, project_, options_,
                [this](const std::string& decision) { return newest_run_of(decision); });
  if (const BaselineKey* other = overlapping_baseline(refresh.key, existing))
    refuse(refresh,
           fmt::format("it would share a folder with baselines/{}; see: assay baseline verify",
                       other->path()));
  return refresh;
}

// A file that several modes share is written only if all of them agree with what it then holds.
void Refresher::guard_shared_golden_files(std::vector<Refresh>& refreshes) const {
  std::map<ModeName, const Entry*> judged;
  std::map<fs::path, std::vector<std::pair<Refresh*, NewGolden>>> writers;
  for (size_t i = 0; i < refreshes.size(); ++i) {
    Refresh& refresh = refreshes[i];
    if (refresh.kind != RefreshKind::kRefused)
      judged[{refresh.key.benchmark, refresh.key.mode}] = &entries_[i];
    for (const NewGolden& golden : refresh.golden)
      writers[fs::weakly_canonical(project_.root / golden.path)].emplace_back(&refresh, golden);
  }
  for (const auto& [file, its_writers] : writers) {
    if (golden_users_.count(file) < 2) continue;
    const NewGolden& golden = its_writers.front().second;
    std::string why;
    for (auto [user, end] = golden_users_.equal_range(file); user != end && why.empty(); ++user) {
      const auto entry = judged.find(user->second);
      const std::string label = label_of(user->second.benchmark, user->second.mode);
      if (entry == judged.end() && !options_.force) {
        why = label + ", which is not accepted with it; name both, or give --force";
      } else if (entry != judged.end() && !would_agree_with(golden, captures_of(*entry->second),
                                                            *entry->second->mode, project_)) {
        why = label + ", and their answers differ; give each a file of its own";
      }
    }
    for (const auto& [refresh, own] : its_writers) {
      if (!why.empty())
        refuse(*refresh, printable(fmt::format("it shares {} with {}", own.path, why)));
    }
  }
}

std::vector<Refresh> Refresher::judge_all(const std::optional<BaselineKey>& only) const {
  const std::vector<BaselineKey> existing = baselines_.keys();
  std::vector<Refresh> refreshes;
  refreshes.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    const bool is_wanted = !only || entry.refresh.key == *only;
    refreshes.push_back(is_wanted ? against_baseline(entry, existing) : entry.refresh);
  }
  guard_shared_golden_files(refreshes);
  return refreshes;
}

std::vector<Refresh> Refresher::review() const {
  const FileLock lock = baselines_.lock_for_reading();
  return judge_all();
}

Refresher::AcceptOutcome Refresher::accept(const DecisionReason& reason,
                                           const std::optional<BaselineKey>& only) const {
  Decision decision = start_decision(project_, Action::kAccept, reason);
  // Taking the lock makes baselines/, which must not happen for nothing.
  if (!fs::exists(baselines_.root())) {
    if (auto refreshes = review(); std::ranges::none_of(refreshes, &Refresh::would_change))
      return {std::move(refreshes)};
  }
  Disk disk;
  BaselineWriter writer(baselines_, disk);
  std::vector<Refresh> refreshes = judge_all(only);
  AcceptOutcome outcome;
  std::vector<NewBaseline> added;
  std::vector<NewGolden> golden;
  std::set<fs::path> written;
  for (size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    if (only && entry.refresh.key != *only) continue;
    const Refresh& refresh = outcome.refreshes.emplace_back(std::move(refreshes[i]));
    if (!refresh.would_change()) continue;
    const ModeCaptures& captures = captures_of(entry);
    if (Outputs outputs = outputs_to_save(refresh, captures, *entry.mode); !outputs.files.empty())
      added.push_back({refresh.key, captures.provenance, std::move(outputs)});
    std::ranges::copy_if(refresh.golden, std::back_inserter(golden), [&](const NewGolden& one) {
      return written.insert(fs::weakly_canonical(project_.root / one.path)).second;
    });
    decision.changes.push_back(change_of(refresh));
    if (std::ranges::count(decision.runs, refresh.run) == 0) decision.runs.push_back(refresh.run);
  }
  if (decision.changes.empty()) return outcome;
  decision.when = utc_now_precisely();  // after the wait for the lock, so that the log is in order
  writer.commit(decision, added, golden);
  outcome.decision_file = display_path(baselines_.decision_file(decision.id));
  return outcome;
}

std::string Refresher::details(const Refresh& refresh) const {
  constexpr size_t kMostLines = 200;
  const Entry& entry =
      *std::ranges::find(entries_, refresh.key, [](const Entry& each) { return each.refresh.key; });
  const FileLock lock = baselines_.lock_for_reading();
  const SavedBaseline saved = baselines_.load(refresh.key);
  std::string text =
      fmt::format("saved: {}\nnew:   {}\n", refresh.saved_folder, refresh.new_folder);
  for (const OutputFile& file : outputs_to_save(refresh, captures_of(entry), *entry.mode).files) {
    const auto old = std::ranges::find(saved.outputs.files, file.name, &OutputFile::name);
    const bool has_old = old != saved.outputs.files.end();
    if (!has_old || !old->compressed)
      text += unified_diff(file.name, has_old ? old->path : "/dev/null", file.path);
  }
  for (const NewGolden& golden : refresh.golden) {
    const TemporaryFolder folder(project_.state);
    write_file(folder.path() / "new", *open_output(golden.content));
    text += unified_diff(golden.path, project_.root / golden.path, folder.path() / "new");
  }
  const auto lines = split_lines(text);
  std::string shown;
  for (size_t i = 0; i < std::min(lines.size(), kMostLines); ++i)
    shown += printable(lines[i].substr(0, 200)) + "\n";
  return shown + (lines.size() > kMostLines ? "…\n" : "");
}

}  // namespace assay
