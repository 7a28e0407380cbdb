#include "judge/mode_judge.h"

#include <algorithm>

#include "os/files.h"
#include "store/baselines.h"

namespace assay {

ModeJudge::ModeJudge(const Plan& plan, const Benchmark& benchmark, const Mode& mode)
    : plan_(plan), benchmark_(benchmark), mode_(mode) {
  for (size_t slot = 0; slot < plan.slots(); ++slot) slots_.push_back({unobserved(slot)});
}

Observation ModeJudge::unobserved(size_t slot) const {
  Observation seen = {.reference = plan_.reference.variant.name,
                      .compared = mode_.is_compared(),
                      .skipped = plan_.skip_reason(mode_, slot)};
  if (const Toolset* candidate = plan_.candidate(slot)) {
    seen.candidate = candidate->variant.name;
    if (const Pin* pin = mode_.pin_for(*seen.candidate)) seen.pin = *pin;
  }
  return seen;
}

Comparison ModeJudge::compare(const Outputs& expected, const Outputs& actual,
                              const Policy& policy) const {
  return compare_outputs(expected, actual, mode_, policy, plan_.request.jobs);
}

void ModeJudge::observe(ModeCaptures captures) {
  captures_ = std::move(captures);
  reference_ = inspect(captures_->reference, mode_, Role::kReference);
  for (size_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    slot.seen = unobserved(i);
    slot.seen.reference_failure = reference_.failure;
    slot.moved.reset();
    if (reference_.failure || slot.seen.skipped) continue;
    if (mode_.is_compared()) slot.seen.hidden = why_hidden(reference_, mode_);
    if (slot.seen.candidate) observe_candidate(slot);
  }
  if (reference_.failure) return;
  if (mode_.is_compared()) observe_baseline();
  if (captures_->rerun) observe_rerun(*captures_->rerun);
}

void ModeJudge::skip(const std::string& reason) {
  for (Slot& slot : slots_) slot.seen.skipped = slot.seen.skipped.value_or(reason);
}

void ModeJudge::observe_candidate(Slot& slot) {
  Observation& seen = slot.seen;
  const Capture* capture = captures_->candidate(*seen.candidate);
  if (!capture) {
    if (mode_.is_compared()) seen.skipped = *seen.candidate + " was not run for this mode";
    return;
  }
  slot.candidate = inspect(*capture, mode_, Role::kCandidate);
  seen.candidate_failure = slot.candidate.failure;
  if (seen.candidate_failure || !mode_.is_compared()) return;
  seen.current = compare(reference_.outputs, slot.candidate.outputs, mode_.current);
  // A scope that runs away on the candidate alone could hide whatever it printed after it.
  if (!seen.hidden && seen.current->agree && slot.candidate.unclosed_scope)
    seen.hidden = why_hidden(slot.candidate, mode_);
}

void ModeJudge::observe_baseline() {
  const Baselines baselines(plan_.project.root);
  const FileLock lock = baselines.lock_for_reading();
  const SavedBaseline saved =
      baselines.load({plan_.reference.variant.baselines, benchmark_.name, mode_.name});
  if (saved.state == SavedBaseline::State::kAbsent) return;
  if (saved.state != SavedBaseline::State::kWhole) {
    for (Slot& slot : slots_) slot.seen.bad_baseline = saved.problem;
    return;
  }
  const Outputs outputs = declared_outputs(saved.outputs, mode_);
  const Comparison comparison = compare(outputs, reference_.outputs, mode_.baseline);
  changed_ = changes_between(saved.provenance, captures_->provenance);
  for (Slot& slot : slots_) {
    if (slot.seen.skipped) continue;
    slot.seen.baseline = comparison;
    if (slot.seen.current && !slot.seen.current->agree) slot.moved = find_who_moved(outputs, slot);
  }
}

std::optional<Moved> ModeJudge::find_who_moved(const Outputs& saved, const Slot& slot) const {
  AgreesWithBaseline agrees = {compare(saved, reference_.outputs, mode_.current).agree,
                               compare(saved, slot.candidate.outputs, mode_.current).agree};
  if (!agrees.reference && !agrees.candidate) {
    agrees = {slot.seen.baseline->agree,
              compare(saved, slot.candidate.outputs, mode_.baseline).agree};
  }
  return who_moved(agrees);
}

bool ModeJudge::needs_rerun() const {
  return captures_ && std::ranges::any_of(
                          slots_, [](const Slot& slot) { return assay::needs_rerun(slot.seen); });
}

void ModeJudge::observe_rerun(Capture rerun) {
  Inspection again = inspect(rerun, mode_, Role::kReference);
  captures_->rerun = std::move(rerun);
  std::optional<Comparison> comparison;
  if (again.failure) {
    again.failure->reason += ", when it was run again";
  } else if (mode_.is_compared()) {
    comparison = compare(reference_.outputs, again.outputs, mode_.current);
  }
  for (Slot& slot : slots_) {
    slot.seen.reference_failure = again.failure;
    slot.seen.rerun = comparison;
    if (comparison && !slot.seen.hidden && again.unclosed_scope)
      slot.seen.hidden = why_hidden(again, mode_);
  }
}

void ModeJudge::add_timing(size_t slot, Timing timing, std::vector<Warning> warnings) {
  slots_[slot].timing = std::move(timing);
  slots_[slot].timing_warnings = std::move(warnings);
}

std::optional<std::vector<uint64_t>> ModeJudge::lines_touched() const {
  if (reference_.failure) return std::nullopt;
  std::vector<uint64_t> touched = reference_.lines_touched;
  for (const Slot& slot : slots_) {
    if (slot.candidate.failure) return std::nullopt;
    for (size_t i = 0; i < slot.candidate.lines_touched.size(); ++i)
      touched[i] += slot.candidate.lines_touched[i];
  }
  return touched;
}

Result ModeJudge::result(size_t slot, const Observation& seen) const {
  const Verdict verdict = classify(seen);
  Result result = {.benchmark = benchmark_.name,
                   .mode = mode_.name,
                   .candidate = seen.candidate,
                   .verdict = verdict,
                   .reason = printable(reason_for(verdict, seen))};
  result.wants_timing = mode_.is_timed() && seen.candidate && !plan_.request.no_timing;
  if (seen.pin) result.pin = seen.pin->why;
  if (verdict != Verdict::kSkipped && captures_) add_evidence(result, slots_[slot]);

  return result;
}

void ModeJudge::add_evidence(Result& result, const Slot& slot) const {
  const Observation& seen = slot.seen;
  result.current = seen.current;
  result.baseline = seen.baseline;
  if (result.verdict == Verdict::kUnstable) result.rerun = seen.rerun;
  if (result.verdict == Verdict::kMismatch || result.verdict == Verdict::kKnownFailure)
    result.moved = slot.moved;
  if (seen.baseline && !seen.baseline->agree) result.changed = changed_;
  if (const auto& failure =
          seen.reference_failure ? seen.reference_failure : seen.candidate_failure)
    result.log = failure->log;
  result.timing = slot.timing;
  result.warnings = slot.timing_warnings;
  if (seen.candidate == seen.reference) {
    result.warnings.push_back(
        {"same-variant", "the candidate is the reference, so this shows only the noise"});
  }

  const Capture* candidate = seen.candidate ? captures_->candidate(*seen.candidate) : nullptr;
  const bool rerun_is_at_fault =
      captures_->rerun && (result.verdict == Verdict::kUnstable || seen.reference_failure);
  for (const Capture* side :
       {&captures_->reference, rerun_is_at_fault ? &*captures_->rerun : candidate}) {
    if (!side) continue;
    result.seconds += side->seconds;
    for (const Warning& warning : side->warnings) {
      if (std::ranges::count(result.warnings, warning) == 0) result.warnings.push_back(warning);
    }
    const bool is_in_order =
        result.verdict == Verdict::kPass || result.verdict == Verdict::kNoBaseline;
    if (is_in_order || side->command.empty()) continue;
    const bool is_rerun = rerun_is_at_fault && side != &captures_->reference;
    result.sides.push_back({side->variant + (is_rerun ? ", run again" : ""),
                            display_path(side->folder), is_rerun ? "" : side->command});
  }
  if (reference_.failure || seen.candidate_failure) return;

  const auto& on_candidate = slot.candidate.lines_touched;
  for (size_t i = 0; i < mode_.normalize.size(); ++i) {
    const Step& step = mode_.normalize[i];
    result.steps.push_back({describe(step), step.why, to_string(step.where),
                            reference_.lines_touched[i],
                            on_candidate.empty() ? 0 : on_candidate[i]});
  }
  const bool thin =
      !mode_.expect.min_numbers && reference_.only_integers && reference_.numbers < kThinOutput;
  if (thin && mode_.is_compared() &&
      (allows_timing(result.verdict) || result.verdict == Verdict::kUnexpectedPass)) {
    result.warnings.push_back(
        {"thin-output", fmt::format("all that agreed is {}, which may be just the program's "
                                    "settings; if that is the result, set expect.min_numbers",
                                    count_of(reference_.numbers, "integer"))});
  }
}

}  // namespace assay
