#include "baseline/judge_refresh.h"

#include <algorithm>

#include "base/text.h"
#include "baseline/golden_refresh.h"
#include "judge/compare_outputs.h"
#include "judge/mode_judge.h"
#include "judge/stale_outputs.h"
#include "os/files.h"
#include "os/host.h"

namespace assay {
namespace {

const Toolchain& toolchain_in(const Report& report, const std::string& variant) {
  const auto found = std::ranges::find(report.toolchains, variant, &Toolchain::variant);
  if (found == report.toolchains.end())
    fail("run {} does not record the variant '{}'", report.run, variant);
  return *found;
}

std::string variant_with_version(const Report& report, const std::string& variant) {
  const std::string& version = toolchain_in(report, variant).version;
  return version.empty() ? variant : fmt::format("{} ({})", variant, version);
}

// An empty observation for each candidate that ran, even if the run was later rejudged with fewer
// candidates. Without any candidate, there is one for the reference alone.
std::vector<Observation> pairings_of(const ModeCaptures& captures, const Mode& mode) {
  const Observation alone = {
      .benchmark = captures.benchmark, .mode = mode.name, .reference = captures.reference.variant};
  std::vector<Observation> pairings;
  for (const Capture& capture : captures.candidates) {
    if (!mode.applies_to(capture.variant) ||
        std::ranges::count(pairings, capture.variant, &Observation::candidate) > 0)
      continue;
    pairings.emplace_back(alone).candidate = capture.variant;
  }
  return pairings.empty() ? std::vector{alone} : pairings;
}

// `saves` says whether any output goes into the baseline, as opposed to golden files.
RefreshKind kind_of(const Refresh& refresh, SavedBaseline::State state, bool saves, bool force) {
  const bool has_drifted = refresh.drift && !refresh.drift->agree;
  if (saves && state == SavedBaseline::State::kDamaged) return RefreshKind::kDamaged;
  if (!saves && refresh.golden.empty()) return RefreshKind::kUnchanged;
  if (has_drifted) return RefreshKind::kDrifted;
  if (force && saves && state == SavedBaseline::State::kWhole) return RefreshKind::kForced;
  return state == SavedBaseline::State::kWhole && refresh.golden.empty() ? RefreshKind::kUnchanged
                                                                         : RefreshKind::kNew;
}

// Refuses a run that is older than `newer`, the run that the baseline came from.
std::optional<std::string> why_too_old(const Report& report, const std::string& newer) {
  if (!is_older_id(report.rejudged.empty() ? report.run : report.rejudged, newer))
    return std::nullopt;
  return fmt::format(
      "the baseline comes from the later run {}; run again, or give --force to go back",
      one_line(newer));
}

// An imported file can excuse a NaN or an output without numbers, which a baseline saved from a run
// cannot. Says why the reference would fail once its own output has replaced such a file.
std::optional<std::string> why_only_import_vouches(const Capture& reference, const Mode& mode) {
  const Inspection plain = inspect(reference, mode.check, Nan::kFails);
  if (plain.failure)
    return "without the imported file, the reference " + printable(plain.failure->reason);
  if (!why_hidden(plain, mode.check)) return std::nullopt;
  return "only the imported file vouches for an output without numbers; add: expect: {min_numbers: "
         "0}";
}

// Adds to `refresh` whether this candidate agreed, and what drifted. If the verdict does not allow
// accepting, it returns the reason instead.
std::optional<std::string> note_pairing(const Observation& seen, const Report& report,
                                        Refresh& refresh) {
  const Verdict verdict = classify(seen);
  if (!allows_accepting(verdict)) return reason_for(verdict, seen);
  if (seen.candidate && seen.current && seen.current->agree) {
    refresh.agreed.push_back(variant_with_version(report, *seen.candidate));
  } else if (seen.candidate && seen.pin) {
    refresh.pinned.push_back(*seen.candidate + ": " + seen.pin->why);
  }
  refresh.changed = seen.changed;
  refresh.reason = seen.bad_baseline.value_or(refresh.reason);
  if (!refresh.drift) refresh.drift = seen.baseline;
  if (refresh.drift && refresh.drift->agree && seen.candidate_baseline &&
      !seen.candidate_baseline->agree) {
    refresh.drift = seen.candidate_baseline;
    refresh.reason = reason_for(Verdict::kBaselineDrift, seen);
  }
  return std::nullopt;
}

}  // namespace

void refuse(Refresh& refresh, std::string reason) {
  refresh.kind = RefreshKind::kRefused;
  refresh.reason = std::move(reason);
  refresh.golden.clear();
}

Outputs outputs_to_save(const Refresh& refresh, const ModeCaptures& captures, const Mode& mode) {
  Outputs outputs = declared_outputs(captures.reference.outputs, mode.check);
  std::erase_if(outputs.files, [&](const OutputFile& file) {
    return mode.has_golden(file.name) || std::ranges::any_of(refresh.golden, [&](auto& one) {
             return one.content.name == file.name;
           });
  });
  return outputs;
}

std::optional<Refresh> refresh_from_run(const StoredRun& run, const std::string& benchmark,
                                        const Mode& mode) {
  const auto stored = run.verdicts.find({benchmark, mode.name});
  if (stored == run.verdicts.end()) return std::nullopt;
  const Report& report = run.report;
  std::optional<Refresh> refresh;
  for (const StoredVerdict& result : stored->second) {
    if (result.verdict == Verdict::kSkipped) continue;
    if (!refresh) {
      refresh =
          Refresh{.key = {toolchain_in(report, report.reference).baselines, benchmark, mode.name},
                  .run = report.run,
                  .agreed = {variant_with_version(report, report.reference)},
                  .commit = report.commit};
      if (!run.find(benchmark, mode.name))
        refuse(*refresh, fmt::format("its outputs from run {} are not kept here", report.run));
    }
    if (!result.was_compared)
      refuse(*refresh, "it was a performance mode in that run, so nothing vouches for its output");
    if (!allows_accepting(result.verdict))
      refuse(*refresh, fmt::format("{}: {}", name_of(result.verdict), result.reason));
  }
  return refresh;
}

void judge_refresh(Refresh& refresh, const StoredRun& run, const Mode& mode, const Project& project,
                   const RefreshOptions& options, const NewestRunOf& newest_run_of) {
  const ModeCaptures& captures = *run.find(refresh.key.benchmark, mode.name);
  refresh.saved_folder = display_path(Baselines(project.root).root() / refresh.key.path());
  refresh.new_folder = display_path(captures.reference.folder);
  if (const auto stale = why_stale(captures, mode)) return refuse(refresh, *stale);

  for (const FieldBounds& entry : mode.check.baseline.fields) {
    if (entry.scaled > 0) refresh.scaled_fields.push_back(entry.name);
  }
  const std::vector<Observation> pairings = pairings_of(captures, mode);
  ModeJudge judge(mode, pairings, {project.root, refresh.key, true}, core_count());
  judge.observe(captures);
  for (size_t i = 0; i < pairings.size(); ++i) {
    if (const auto unfit = note_pairing(judge.seen(i), run.report, refresh))
      return refuse(refresh, "under today's rule, " + printable(*unfit));
  }
  const SavedBaseline saved = Baselines(project.root).load(refresh.key);
  try {
    refresh.golden =
        golden_files_to_write(captures, mode, project, saved, options.golden, options.force);
  } catch (const Error& error) {
    return refuse(refresh, printable(error.what()));
  }
  const bool saves = !outputs_to_save(refresh, captures, mode).files.empty();
  if (saves && saved.state == SavedBaseline::State::kNewer) return refuse(refresh, refresh.reason);
  refresh.kind = kind_of(refresh, saved.state, saves, options.force);
  if (refresh.kind == RefreshKind::kNew) refresh.drift.reset();
  if (refresh.kind == RefreshKind::kDrifted && !options.force) {
    if (auto why = why_too_old(run.report, newest_run_of(saved.decision)))
      return refuse(refresh, *why);
  }
  const bool has_golden =
      !refresh.golden.empty() ||
      std::ranges::any_of(mode.golden, [](auto& files) { return !files.paths.empty(); });
  if (refresh.would_change() && !has_golden) {
    if (auto why = why_only_import_vouches(captures.reference, mode)) return refuse(refresh, *why);
  }
  const bool is_vouched_for =
      captures.rerun || refresh.agreed.size() > 1 || refresh.kind == RefreshKind::kForced;
  if (refresh.would_change() && !is_vouched_for)
    refuse(refresh,
           "in that run neither a candidate nor a second run agreed with it; run it again");
}

}  // namespace assay
