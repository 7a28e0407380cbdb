#include "baseline/refresher.h"

#include <algorithm>
#include <set>

#include "baseline/weighing.h"
#include "os/files.h"
#include "os/git.h"
#include "os/host.h"
#include "os/process.h"
#include "report/wording.h"
#include "store/baseline_writer.h"

namespace assay {
namespace {

BaselineChange change_of(const Refresh& refresh) {
  BaselineChange change = {refresh.key, "none", refresh.agreed, refresh.pinned};
  change.changed = refresh.changed;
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

}  // namespace

Decision start_decision(const Project& project, Action action, const Reason& reason) {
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
                     const std::optional<std::string>& run, bool force)
    : project_(project),
      baselines_(project.root),
      force_(force),
      benchmarks_(select_benchmarks(load_rules(project).benchmarks, benchmarks)) {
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
      if (mode.is_compared() && (run || found != latest.end()))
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
    if (!runs_.contains(run) && !gone_.contains(run))
      runs_.emplace(run, load_stored_run(project_, history, run));
  } catch (const Error& error) {
    gone_[run] = error.what();
  }
  if (gone_.contains(run)) {
    entries_.push_back({&mode,
                        nullptr,
                        {{"", benchmark.name, mode.name}, RefreshKind::kRefused, run, gone_[run]}});
  } else if (auto refresh = refresh_from_run(runs_.at(run), benchmark.name, mode)) {
    entries_.push_back({&mode, &runs_.at(run), std::move(*refresh)});
  }
}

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
  weigh_refresh(refresh, *entry.run, *entry.mode, project_, force_,
                [this](const std::string& decision) { return newest_run_of(decision); });
  if (const BaselineKey* other = overlapping_baseline(refresh.key, existing))
    refuse(refresh,
           fmt::format("it would share a folder with baselines/{}; see: assay baseline verify",
                       other->path()));
  return refresh;
}

std::vector<Refresh> Refresher::review() const {
  const FileLock lock = baselines_.lock_for_reading();
  const std::vector<BaselineKey> existing = baselines_.keys();
  std::vector<Refresh> refreshes;
  refreshes.reserve(entries_.size());
  for (const Entry& entry : entries_) refreshes.push_back(against_baseline(entry, existing));
  return refreshes;
}

Refresher::Outcome Refresher::accept(const Reason& reason,
                                     const std::optional<BaselineKey>& only) const {
  Decision decision = start_decision(project_, Action::kAccept, reason);
  // Taking the lock makes baselines/, which must not happen for nothing.
  if (!fs::exists(baselines_.root())) {
    if (auto refreshes = review(); std::ranges::none_of(refreshes, &Refresh::would_change))
      return {std::move(refreshes)};
  }
  Disk disk;
  BaselineWriter writer(baselines_, disk);
  const std::vector<BaselineKey> existing = baselines_.keys();
  Outcome outcome;
  std::vector<NewBaseline> added;
  for (const Entry& entry : entries_) {
    if (only && entry.refresh.key != *only) continue;
    const Refresh& refresh = outcome.refreshes.emplace_back(against_baseline(entry, existing));
    if (!refresh.would_change()) continue;
    const ModeCaptures& captures = *entry.run->find(refresh.key.benchmark, refresh.key.mode);
    added.push_back({refresh.key, captures.provenance, outputs_to_save(captures, *entry.mode)});
    decision.changes.push_back(change_of(refresh));
    if (std::ranges::count(decision.runs, refresh.run) == 0) decision.runs.push_back(refresh.run);
  }
  if (added.empty()) return outcome;
  decision.when = utc_now_precisely();  // after the wait for the lock, so that the log is in order
  writer.commit(decision, added);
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
  for (const OutputFile& file :
       outputs_to_save(*entry.run->find(refresh.key.benchmark, refresh.key.mode), *entry.mode)
           .files) {
    const auto old = std::ranges::find(saved.outputs.files, file.name, &OutputFile::name);
    const bool has_old = old != saved.outputs.files.end();
    if (has_old && old->compressed) continue;
    text += capture_process(
                {"diff", "-uN", "--label", "saved/" + file.name, "--label", "new/" + file.name,
                 has_old ? old->path.string() : "/dev/null", file.path.string()},
                caller_environment())
                .output;
  }
  const auto lines = split_lines(text);
  std::string shown;
  for (size_t i = 0; i < std::min(lines.size(), kMostLines); ++i)
    shown += printable(lines[i].substr(0, 200)) + "\n";
  return shown + (lines.size() > kMostLines ? "…\n" : "");
}

}  // namespace assay
