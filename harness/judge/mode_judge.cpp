#include "judge/mode_judge.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "judge/pins.h"
#include "judge/signature/signature.h"
#include "os/host.h"

namespace assay {
namespace {

// Of a candidate's runs, the one that ranks highest is shown.
enum class RunRank { kRight, kPinned, kUnjudged, kWrong };

}  // namespace

ModeJudge::ModeJudge(const Mode& mode, std::vector<Observation> pairings, BaselinePlace baseline,
                     size_t threads)
    : mode_(mode), baseline_(std::move(baseline)), threads_(threads) {
  for (Observation& initial : pairings) {
    initial.is_compile_only = mode.is_compile_only();
    const std::vector<Pin> pins =
        initial.candidate ? mode.pins_for(*initial.candidate) : std::vector<Pin>();
    const auto pin = std::ranges::find(pins, false, &Pin::any_case);
    if (pin != pins.end()) initial.pin = *pin;
    pairings_.push_back({initial, initial});
  }
}

// A performance mode is compared with nothing, and only has to run.
Check ModeJudge::check_run(const Capture& capture, const Policy& policy, Nan nan) const {
  if (!mode_.is_compared()) return {inspect(capture, spec_ ? *spec_ : mode_.check, Nan::kFails)};
  if (nan == Nan::kFails && policy.kind == PolicyKind::kRounding)
    return check_run(capture, repeat_policy(policy), nan);
  return check(reference_, capture, *spec_, {&policy, nan, threads_, captures_->rounding.get()});
}

bool ModeJudge::still_right(const Capture& capture, Role side, size_t pairing) const {
  const Check checked = check_run(capture, policy_of(seen(pairing)),
                                  side == Role::kReference ? Nan::kFails : Nan::kIsCompared);
  return mode_.is_compared() ? checked.agreement() == Agreement::kAgrees : !checked.actual.failure;
}

bool ModeJudge::reference_repeats(const Capture& capture) const {
  for (size_t pairing = 0; pairing < pairings_.size(); ++pairing) {
    if (!seen(pairing).skipped && !still_right(capture, Role::kReference, pairing)) return false;
  }
  return true;
}

bool ModeJudge::candidate_repeats(const Capture& capture, size_t pairing) const {
  const Policy policy = repeat_policy(policy_of(seen(pairing)));
  const Check checked =
      check(pairings_[pairing].candidate, capture, *spec_, {&policy, Nan::kIsCompared, threads_});
  return checked.comparison && checked.comparison->agree;
}

std::string ModeJudge::signature_for(const std::optional<Failure>& failure,
                                     const Capture& capture) const {
  if (!failure || failure->blameless) return "";
  Environment taken = caller_environment();
  std::erase_if(taken,
                [&](const auto& entry) { return !captures_->secrets.contains(entry.first); });
  return signature_of(*failure, capture, {captures_->benchmark, capture.variant, Secrets(taken)});
}

void ModeJudge::observe(ModeCaptures captures) {
  // A reference that has run before cannot skip later.
  const bool skips = !captures_ && asks_to_skip(captures.reference, mode_.check.expect);
  was_observed_ = false;
  captures_ = std::move(captures);
  const Baselines baselines(baseline_.project);
  std::optional<FileLock> lock;
  if (mode_.is_compared() && !baseline_.is_locked) lock.emplace(baselines.lock_for_reading());
  const ModeBaseline baseline(mode_.is_compared() ? baselines.load(baseline_.key) : SavedBaseline(),
                              baseline_.project, mode_, captures_->reference, threads_,
                              captures_->rounding.get());
  is_vouched_for_ = baseline.vouches();
  spec_ = std::make_unique<CheckSpec>(baseline.vouched_spec());

  reference_ = inspect(captures_->reference, *spec_, Nan::kFails);
  const std::string signature = signature_for(reference_.failure, captures_->reference);
  for (Pairing& pairing : pairings_) {
    pairing = {.initial = pairing.initial,
               .seen = pairing.initial,
               .timing = pairing.timing,
               .timing_warnings = pairing.timing_warnings};
    Observation& seen = pairing.seen;
    if (skips && !seen.skipped) {
      seen.skipped = fmt::format("with {}, it exited with {}, by which it asks to be skipped",
                                 seen.reference, *mode_.check.expect.skip);
      seen.skipped_itself = true;
      continue;
    }
    seen.reference_failure = reference_.failure;
    seen.reference_signature = signature;
    if (seen.skipped) continue;
    if (reference_.failure) {
      observe_without_reference(pairing, baseline);
      continue;
    }
    if (mode_.is_compared()) seen.hidden = why_hidden(reference_, *spec_);
    if (seen.candidate) observe_candidate(pairing);
  }
  if (!reference_.failure && mode_.is_compared()) {
    observe_baseline(baseline);
    find_outvoted();
  }
  bounds_uses_.clear();
  for (Pairing& pairing : pairings_) {
    if (!pairing.seen.skipped) observe_warnings(pairing, baseline);
  }
  if (!reference_.failure && captures_->rerun) observe_repeat(*captures_->rerun, false);
  if (!reference_.failure && captures_->rounding) observe_repeat(captures_->rounding->again, true);
  was_observed_ = true;
}

void ModeJudge::give_up(const std::string& reason) {
  for (Pairing& pairing : pairings_) pairing.seen.error = reason;
}

void ModeJudge::observe_candidate(Pairing& pairing) {
  Observation& seen = pairing.seen;
  const std::vector<Pin> pins = mode_.pins_for(*seen.candidate);
  std::optional<RunRank> highest;
  seen.runs = 0;
  for (size_t i = 0; i < captures_->candidates.size(); ++i) {
    const Capture& capture = captures_->candidates[i];
    if (capture.variant != seen.candidate) continue;
    Check checked = check_run(capture, policy_of(seen), Nan::kIsCompared);
    const bool is_wrong =
        mode_.is_compared() ? checked.is_wrong() : checked.actual.failure.has_value();
    const std::string signature = signature_for(checked.actual.failure, capture);
    const auto pin = std::ranges::find_if(pins, [&](const Pin& one) {
      return is_wrong && pin_covers(one, capture, checked, signature, reference_, *spec_);
    });
    RunRank rank = RunRank::kRight;
    if (is_wrong) rank = pin == pins.end() ? RunRank::kWrong : RunRank::kPinned;
    if (checked.actual.failure && checked.actual.failure->blameless) rank = RunRank::kUnjudged;
    ++seen.runs;
    if (rank == RunRank::kPinned || rank == RunRank::kWrong) ++seen.wrong_runs;
    if (highest && rank <= *highest) continue;

    highest = rank;
    pairing.capture = i;
    seen.beyond_pin = rank == RunRank::kWrong;
    if (rank == RunRank::kPinned) seen.pin = *pin;
    if (checked.agreement() == Agreement::kShowsNothing) seen.hidden = checked.hidden;
    seen.candidate_failure = checked.actual.failure;
    seen.candidate_signature = signature;
    seen.current = std::move(checked.comparison);
    pairing.candidate = std::move(checked.actual);
  }
  if (highest == RunRank::kRight && mode_.is_compared() && seen.runs < mode_.repeat)
    seen.error = fmt::format("{} has {}, and 'repeat' asks for {}; run it again", *seen.candidate,
                             count_of(seen.runs, "stored run"), mode_.repeat);
  // A performance mode's candidates come one by one, as they are timed.
  if (!highest && mode_.is_compared())
    seen.error = *seen.candidate + " was not run for this mode; run it again";
}

void ModeJudge::observe_without_reference(Pairing& pairing, const ModeBaseline& baseline) {
  Observation& seen = pairing.seen;
  for (size_t i = 0; i < captures_->candidates.size() && baseline.exists(); ++i) {
    const Capture& capture = captures_->candidates[i];
    if (capture.variant != seen.candidate ||
        (seen.candidate_baseline && !seen.candidate_baseline->agree))
      continue;
    pairing.capture = i;
    if (const auto failure = inspect(capture, *spec_, Nan::kIsCompared).failure;
        failure && !baseline.has_hash_of(capture)) {
      seen.candidate_failed_too = !failure->blameless && failure->stage != Stage::kPrepare;
      seen.candidate_baseline.reset();
      return;
    }
    observe_candidate_baseline(pairing, baseline);
  }
}

void ModeJudge::observe_candidate_baseline(Pairing& pairing, const ModeBaseline& baseline) {
  const Capture& capture = captures_->candidates[*pairing.capture];
  Observation& seen = pairing.seen;
  seen.candidate_baseline = baseline.compare(capture, spec_->baseline);
  if (seen.candidate_baseline->agree) return;
  if (Comparison under_current = baseline.compare(capture, policy_of(seen)); under_current.agree)
    seen.candidate_baseline = std::move(under_current);
}

void ModeJudge::observe_baseline(const ModeBaseline& baseline) {
  for (Pairing& pairing : pairings_) pairing.seen.bad_baseline = baseline.problem();
  if (!baseline.exists()) return;
  const Capture& reference = captures_->reference;
  const Comparison comparison = baseline.compare(reference, spec_->baseline);
  for (Pairing& pairing : pairings_) {
    Observation& seen = pairing.seen;
    if (seen.skipped) continue;
    seen.baseline = comparison;
    seen.baseline_is_partial = baseline.is_partial();
    seen.changed = changes_between(baseline.saved().provenance, captures_->provenance);
    if (const auto why = comparison.agree && !seen.hidden
                             ? baseline.why_scopes_spoil(reference_.scopes)
                             : std::nullopt)
      seen.hidden = {HiddenOutput::Cause::kOpenScope, "against the baseline, " + *why};
    if (!seen.current || !pairing.capture) continue;
    if (!seen.current->agree) {
      seen.moved = find_who_moved(baseline, reference, captures_->candidates[*pairing.capture],
                                  policy_of(seen), spec_->baseline);
      if (seen.moved && !mode_.golden.empty()) {
        const Capture& moved =
            seen.moved == Moved::kReference ? reference : captures_->candidates[*pairing.capture];
        const Comparison wrong = baseline.compare(moved, policy_of(seen));
        if (!wrong.agree) seen.golden_of_mismatch = wrong.golden;
      }
    } else if (comparison.agree && (seen.current->tolerated() || seen.runs > 1)) {
      // Under `repeat`, any of its runs may be the one that is too far.
      for (size_t i = 0; i < captures_->candidates.size() &&
                         (!seen.candidate_baseline || seen.candidate_baseline->agree);
           ++i) {
        if (captures_->candidates[i].variant != seen.candidate) continue;
        pairing.capture = i;
        observe_candidate_baseline(pairing, baseline);
      }
    }
  }
}

void ModeJudge::find_outvoted() {
  const auto agrees = [](const Pairing& pairing) {
    return pairing.seen.current && pairing.seen.current->agree;
  };
  if (std::ranges::any_of(pairings_, agrees)) return;
  std::vector<std::vector<Pairing*>> camps;
  for (Pairing& pairing : pairings_) {
    if (!pairing.seen.current || pairing.seen.moved.value_or(Moved::kBoth) != Moved::kBoth)
      continue;
    const auto camp = std::ranges::find_if(camps, [&](const std::vector<Pairing*>& others) {
      return !check(others.front()->candidate, captures_->candidates[*pairing.capture], *spec_,
                    {&policy_of(pairing.seen), Nan::kIsCompared, threads_})
                  .is_wrong();
    });
    (camp == camps.end() ? camps.emplace_back() : *camp).push_back(&pairing);
  }
  for (const std::vector<Pairing*>& camp : camps) {
    if (camp.size() < 2) continue;
    std::vector<std::string> variants;
    std::ranges::transform(camp, std::back_inserter(variants), [](const Pairing* pairing) {
      return pairing->seen.candidate.value_or("");
    });
    const Warning warning = {
        WarningKind::kOutvoted,
        fmt::format("{} agree with each other, and no candidate with {}; the reference "
                    "may be the one that is wrong",
                    one_line(join(variants, ", ")), camp.front()->seen.reference)};
    for (Pairing* pairing : camp) pairing->seen.warnings.push_back(warning);
  }
}

bool ModeJudge::needs_rerun() const {
  return was_observed_ && std::ranges::any_of(pairings_, [](const Pairing& pairing) {
           return assay::needs_rerun(pairing.seen);
         });
}

bool ModeJudge::needs_rounding() const {
  if (!was_observed_ || captures_->rounding) return false;
  const auto might_absorb = [](const std::optional<Comparison>& comparison, const Policy& policy) {
    return comparison && !comparison->agree && comparison->difference == Difference::kNumeric &&
           policy.kind == PolicyKind::kRounding;
  };
  return std::ranges::any_of(pairings_, [&](const Pairing& pairing) {
    const Observation& seen = pairing.seen;
    // Any timed run may be the first to differ, and would end the timing.
    const bool is_to_be_timed = seen.wants_timing && seen.compared &&
                                allows_timing(classify(seen)) &&
                                policy_of(seen).kind == PolicyKind::kRounding;
    return !seen.error && !seen.reference_failure &&
           (is_to_be_timed || might_absorb(seen.current, policy_of(seen)) ||
            might_absorb(seen.baseline, spec_->baseline) ||
            might_absorb(seen.candidate_baseline, spec_->baseline) ||
            might_absorb(seen.candidate_baseline, policy_of(seen)));
  });
}

void ModeJudge::observe_rerun(Capture rerun) {
  observe_repeat(rerun, false);
  captures_->rerun = std::move(rerun);
  for (Pairing& pairing : pairings_) observe_uncompared_file(pairing);
}

// The run that goes with the rounding runs is of the first build, so it can show the reference to
// be unstable, but not to be sound.
void ModeJudge::observe_repeat(const Capture& again, bool only_if_wrong) {
  std::map<const Policy*, Check> by_policy;
  for (Pairing& pairing : pairings_) {
    Observation& seen = pairing.seen;
    // What is random must not pass for rounding against the baseline either.
    const bool for_baseline = only_if_wrong && policy_of(seen).kind != PolicyKind::kRounding &&
                              spec_->baseline.kind == PolicyKind::kRounding;
    const Policy& policy = for_baseline ? spec_->baseline : policy_of(seen);
    if (!by_policy.contains(&policy)) by_policy[&policy] = check_run(again, policy, Nan::kFails);
    const Check& repeated = by_policy[&policy];
    if (only_if_wrong && !repeated.is_wrong()) continue;
    if (only_if_wrong) captures_->rerun = again;
    std::optional<Failure> failure = repeated.actual.failure;
    // Trouble with a fresh build says nothing against a result that did not need one.
    if (failure && failure->blameless && !only_if_wrong && !mode_.is_timed() && !seen.rerun &&
        !assay::needs_rerun(seen))
      continue;
    seen.reference_signature = signature_for(failure, again);
    if (failure) failure->reason += ", when it was run again";
    seen.reference_failure = std::move(failure);
    seen.rerun = repeated.comparison;
    if (!seen.hidden) seen.hidden = repeated.hidden;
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

}  // namespace assay
