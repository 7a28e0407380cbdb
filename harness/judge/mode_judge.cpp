#include "judge/mode_judge.h"

#include <algorithm>

#include "base/text.h"
#include "judge/compare_outputs.h"
#include "os/files.h"

namespace assay {

ModeJudge::ModeJudge(const Mode& mode, std::vector<Observation> pairings, Baselines baselines,
                     BaselineKey key, size_t threads)
    : mode_(mode), baselines_(std::move(baselines)), key_(std::move(key)), threads_(threads) {
  for (const Observation& unobserved : pairings) pairings_.push_back({unobserved, unobserved});
}

// A performance mode is compared with nothing, and only has to run.
Check ModeJudge::check_run(const Capture& capture, bool is_reference) const {
  if (!mode_.is_compared()) return {inspect(capture, mode_.check, Nan::kFails)};
  return check(reference_, capture, mode_.check,
               {.nan = is_reference ? Nan::kFails : Nan::kIsCompared, .threads = threads_});
}

bool ModeJudge::still_right(const Capture& capture, bool is_reference) const {
  const Check checked = check_run(capture, is_reference);
  return mode_.is_compared() ? checked.agreement() == Agreement::kAgrees : !checked.actual.failure;
}

Comparison ModeJudge::compare(const Outputs& expected, const Outputs& actual,
                              const Policy& policy) const {
  return compare_outputs(expected, actual, mode_.check, policy, threads_);
}

void ModeJudge::observe(ModeCaptures captures) {
  captures_ = std::move(captures);
  reference_ = inspect(captures_->reference, mode_.check, Nan::kFails);
  for (Pairing& pairing : pairings_) {
    Observation& seen = pairing.seen = pairing.unobserved;
    seen.reference_failure = reference_.failure;
    if (reference_.failure || seen.skipped) continue;
    if (mode_.is_compared()) seen.hidden = why_hidden(reference_, mode_.check);
    if (seen.candidate) observe_candidate(pairing);
  }
  if (reference_.failure) return;
  if (mode_.is_compared()) observe_baseline();
  if (captures_->rerun) observe_rerun(*captures_->rerun);
}

void ModeJudge::skip(const std::string& reason) {
  for (Pairing& pairing : pairings_) pairing.seen.skipped = pairing.seen.skipped.value_or(reason);
}

void ModeJudge::observe_candidate(Pairing& pairing) {
  Observation& seen = pairing.seen;
  const Capture* capture = captures_->candidate(*seen.candidate);
  if (!capture) {
    if (mode_.is_compared()) seen.skipped = *seen.candidate + " was not run for this mode";
    return;
  }
  Check checked = check_run(*capture, false);
  if (checked.agreement() == Agreement::kShowsNothing) seen.hidden = checked.hidden;
  seen.candidate_failure = checked.actual.failure;
  seen.current = std::move(checked.comparison);
  pairing.candidate = std::move(checked.actual);
}

void ModeJudge::observe_baseline() {
  const FileLock lock = baselines_.lock_for_reading();
  const SavedBaseline saved = baselines_.load(key_);
  if (saved.state == SavedBaseline::State::kAbsent) return;
  if (saved.state != SavedBaseline::State::kWhole) {
    for (Pairing& pairing : pairings_) pairing.seen.bad_baseline = saved.problem;
    return;
  }
  const Outputs outputs = declared_outputs(saved.outputs, mode_.check);
  const Comparison comparison = compare(outputs, reference_.outputs, mode_.check.baseline);
  for (Pairing& pairing : pairings_) {
    Observation& seen = pairing.seen;
    if (seen.skipped) continue;
    seen.baseline = comparison;
    seen.changed = changes_between(saved.provenance, captures_->provenance);
    if (seen.current && !seen.current->agree) seen.moved = find_who_moved(outputs, pairing);
  }
}

std::optional<Moved> ModeJudge::find_who_moved(const Outputs& saved, const Pairing& pairing) const {
  const CheckSpec& spec = mode_.check;
  AgreesWithBaseline agrees = {compare(saved, reference_.outputs, spec.current).agree,
                               compare(saved, pairing.candidate.outputs, spec.current).agree};
  if (!agrees.reference && !agrees.candidate)
    agrees = {pairing.seen.baseline->agree,
              compare(saved, pairing.candidate.outputs, spec.baseline).agree};
  return who_moved(agrees);
}

bool ModeJudge::needs_rerun() const {
  return captures_ && std::ranges::any_of(pairings_, [](const Pairing& pairing) {
           return assay::needs_rerun(pairing.seen);
         });
}

void ModeJudge::observe_rerun(Capture rerun) {
  Check again = check_run(rerun, true);
  captures_->rerun = std::move(rerun);
  if (again.actual.failure) again.actual.failure->reason += ", when it was run again";
  for (Pairing& pairing : pairings_) {
    Observation& seen = pairing.seen;
    seen.reference_failure = again.actual.failure;
    seen.rerun = again.comparison;
    if (!seen.hidden) seen.hidden = again.hidden;
  }
}

void ModeJudge::add_timing(size_t pairing, Timing timing, std::vector<Warning> warnings) {
  pairings_[pairing].timing = std::move(timing);
  pairings_[pairing].timing_warnings = std::move(warnings);
}

std::optional<std::vector<uint64_t>> ModeJudge::lines_touched() const {
  if (reference_.failure) return std::nullopt;
  std::vector<uint64_t> touched = reference_.lines_touched;
  for (const Pairing& pairing : pairings_) {
    if (pairing.candidate.failure) return std::nullopt;
    for (size_t i = 0; i < pairing.candidate.lines_touched.size(); ++i)
      touched[i] += pairing.candidate.lines_touched[i];
  }
  return touched;
}

void ModeJudge::add_sides(Observation& seen) const {
  const Capture* candidate = seen.candidate ? captures_->candidate(*seen.candidate) : nullptr;
  const bool rerun_is_at_fault =
      captures_->rerun && (classify(seen) == Verdict::kUnstable || seen.reference_failure);
  for (const Capture* side :
       {&captures_->reference, rerun_is_at_fault ? &*captures_->rerun : candidate}) {
    if (!side) continue;
    seen.seconds += side->seconds;
    for (const Warning& warning : side->warnings) {
      if (std::ranges::count(seen.warnings, warning) == 0) seen.warnings.push_back(warning);
    }
    if (side->command.empty()) continue;
    const bool is_rerun = rerun_is_at_fault && side != &captures_->reference;
    seen.sides.push_back({side->variant + (is_rerun ? ", run again" : ""),
                          display_path(side->folder), is_rerun ? "" : side->command});
  }
}

Observation ModeJudge::in_full(size_t index) const {
  const Pairing& pairing = pairings_[index];
  Observation seen = pairing.seen;
  if (!captures_ || seen.skipped) return seen;
  seen.timing = pairing.timing;
  seen.warnings = pairing.timing_warnings;
  if (seen.candidate == seen.reference)
    seen.warnings.push_back(
        {"same-variant", "the candidate is the reference, so this shows only the noise"});
  add_sides(seen);
  if (reference_.failure || seen.candidate_failure) return seen;

  const auto& on_candidate = pairing.candidate.lines_touched;
  for (size_t i = 0; i < mode_.check.normalize.size(); ++i) {
    const Step& step = mode_.check.normalize[i];
    seen.steps.push_back({describe(step), step.why, to_string(step.where),
                          reference_.lines_touched[i], on_candidate.empty() ? 0 : on_candidate[i]});
  }
  const Verdict verdict = classify(seen);
  const bool thin = !mode_.check.expect.min_numbers && reference_.only_integers &&
                    reference_.numbers < kThinOutput;
  if (thin && mode_.is_compared() &&
      (allows_timing(verdict) || verdict == Verdict::kUnexpectedPass)) {
    seen.warnings.push_back(
        {"thin-output", fmt::format("all that agreed is {}, which may be just the program's "
                                    "settings; if that is the result, set expect.min_numbers",
                                    count_of(reference_.numbers, "integer"))});
  }
  return seen;
}

}  // namespace assay
