#include "baseline/refresher.h"

#include <algorithm>

#include "judge/check.h"
#include "judge/compare_outputs.h"
#include "os/files.h"
#include "os/git.h"
#include "os/host.h"
#include "os/process.h"
#include "report/wording.h"
#include "store/baseline_writer.h"

namespace assay {
namespace {

const Toolchain& toolchain_in(const Report& report, const std::string& variant) {
  const auto found = std::ranges::find(report.toolchains, variant, &Toolchain::variant);
  if (found == report.toolchains.end())
    fail("run {} does not record the variant '{}'", report.run, variant);
  return *found;
}

std::string with_version(const Report& report, const std::string& variant) {
  const std::string& version = toolchain_in(report, variant).version;
  return version.empty() ? variant : fmt::format("{} ({})", variant, version);
}

void refuse(Refresh& refresh, std::string reason) {
  refresh.kind = RefreshKind::kRefused;
  refresh.reason = std::move(reason);
}

void weigh_result(const Result& result, const Report& report, Refresh& refresh) {
  if (!allows_accepting(result.verdict))
    return refuse(refresh, fmt::format("{}: {}", name_of(result.verdict), result.reason));
  if (!result.candidate) return;
  if (result.current && result.current->agree) {
    refresh.agreed.push_back(with_version(report, *result.candidate));
  } else {
    refresh.pinned.push_back(*result.candidate + ": " + result.pin);
  }
}

// The stored verdicts may be of an older rule, or of only some of the candidates that ran.
std::optional<std::string> why_unfit(const ModeCaptures& captures, const Inspection& reference,
                                     const Mode& mode) {
  if (reference.failure) return "the reference " + reference.failure->reason;
  if (const auto hidden = why_hidden(reference, mode.check)) return hidden->reason;
  const auto agrees = [&](const Capture& capture) {
    return check(reference, capture, mode.check, {.threads = core_count()}).agreement() ==
           Agreement::kAgrees;
  };
  if (captures.rerun && !agrees(*captures.rerun)) return "the reference disagrees with itself";
  for (const Capture& candidate : captures.candidates) {
    if (mode.applies_to(candidate.variant) && !mode.pin_for(candidate.variant) &&
        !agrees(candidate)) {
      return candidate.variant + " failed or disagrees with the reference";
    }
  }
  return std::nullopt;
}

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
  const std::map<std::string, std::string> latest = history.latest_runs();
  if (run) runs_.emplace(*run, load_stored_run(project, history, run));
  std::map<std::string, std::string> gone;  // for each run whose outputs are, the message
  for (const Benchmark& benchmark : benchmarks_) {
    const size_t before = entries_.size();
    const std::string id = run                               ? *run
                           : latest.contains(benchmark.name) ? latest.at(benchmark.name)
                                                             : "";
    try {
      if (!id.empty() && !runs_.contains(id) && !gone.contains(id))
        runs_.emplace(id, load_stored_run(project, history, id));
    } catch (const Error& error) {
      gone[id] = error.what();
    }
    if (runs_.contains(id)) add_entries(benchmark, runs_.at(id));
    if (gone.contains(id)) {
      entries_.push_back(
          {nullptr,
           nullptr,
           {{"", benchmark.name, kDefaultMode}, RefreshKind::kRefused, id, gone[id]}});
    }
    if (entries_.size() == before && std::ranges::count(benchmarks, benchmark.name) > 0) {
      fail("{} compared outputs of '{}'; first: assay run {}",
           run ? "run " + *run + " has no" : "no stored run has", benchmark.name,
           shell_quote(benchmark.name));
    }
  }
  if (entries_.empty())
    fail("no stored run has compared outputs of these benchmarks; first: assay run");
}

void Refresher::add_entries(const Benchmark& benchmark, const StoredRun& run) {
  const Report& report = run.report;
  for (const Mode& mode : benchmark.modes) {
    if (!mode.is_compared()) continue;
    Entry entry = {
        &mode,
        run.find(benchmark.name, mode.name),
        {.key = {toolchain_in(report, report.reference).baselines, benchmark.name, mode.name},
         .run = report.run,
         .agreed = {with_version(report, report.reference)}}};
    bool ran = false;
    bool compared = false;
    for (const Result& result : report.results) {
      if (result.benchmark != benchmark.name || result.mode != mode.name ||
          result.verdict == Verdict::kSkipped)
        continue;
      ran = true;
      compared = compared || result.verdict != Verdict::kPass || result.baseline;
      weigh_result(result, report, entry.refresh);
    }
    if (!ran) continue;
    if (entry.refresh.kind != RefreshKind::kRefused) {
      if (!compared)
        refuse(entry.refresh,
               "it was a performance mode in that run, so nothing vouches for its output");
      if (!entry.captures)
        refuse(entry.refresh, fmt::format("its outputs from run {} are not kept here", report.run));
    }
    entries_.push_back(std::move(entry));
  }
}

Refresh Refresher::against_baseline(const Entry& entry,
                                    const std::vector<BaselineKey>& existing) const {
  Refresh refresh = entry.refresh;
  if (refresh.kind == RefreshKind::kRefused) return refresh;
  const Inspection today = inspect(entry.captures->reference, entry.mode->check, Nan::kFails);
  const auto unfit = why_unfit(*entry.captures, today, *entry.mode);
  const BaselineKey* other = overlapping_baseline(refresh.key, existing);
  const SavedBaseline saved = baselines_.load(refresh.key);
  refresh.saved_folder = display_path(baselines_.root() / refresh.key.path());
  refresh.new_folder = display_path(entry.captures->reference.folder);
  refresh.changed = changes_between(saved.provenance, entry.captures->provenance);
  if (unfit) {
    refuse(refresh, "under today's rule, " + *unfit);
  } else if (other) {
    refuse(refresh,
           fmt::format("it would share a folder with baselines/{}; see: assay baseline verify",
                       other->path()));
  } else if (saved.state == SavedBaseline::State::kNewer) {
    refuse(refresh, saved.problem);
  } else if (saved.state != SavedBaseline::State::kWhole) {
    refresh.kind =
        saved.state == SavedBaseline::State::kAbsent ? RefreshKind::kNew : RefreshKind::kDamaged;
    refresh.reason = saved.problem;
  } else {
    refresh.drift =
        compare_outputs(declared_outputs(saved.outputs, entry.mode->check), today.outputs,
                        entry.mode->check, entry.mode->check.baseline, core_count());
    refresh.kind = !refresh.drift->agree ? RefreshKind::kDrifted
                   : force_              ? RefreshKind::kForced
                                         : RefreshKind::kUnchanged;
  }
  const bool is_vouched_for =
      entry.captures->rerun || refresh.agreed.size() > 1 || refresh.kind == RefreshKind::kForced;
  if (refresh.would_change() && !is_vouched_for) {
    refuse(refresh,
           "in that run neither a candidate nor a second run agreed with it; run it again");
  }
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
    added.push_back({refresh.key, entry.captures->provenance,
                     declared_outputs(entry.captures->reference.outputs, entry.mode->check)});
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
       declared_outputs(entry.captures->reference.outputs, entry.mode->check).files) {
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
