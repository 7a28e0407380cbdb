#include "audit/audit_benchmark.h"

#include <algorithm>
#include <array>

#include "audit/audit_findings.h"
#include "audit/mutants/mutant_judge.h"
#include "audit/mutants/mutation.h"
#include "judge/inspection.h"
#include "suggest/clock/clock_runs.h"

namespace assay {
namespace {

// Throws if the latest run of a mode disagrees with its first, since every mutant would then seem
// killed.
void require_stable_reference(const ReferenceRuns& reference) {
  for (const Expectation& entry : reference.modes()) {
    if (entry.first.scopes.unclosed) continue;  // require_shown_results() reports that
    if (const auto reason = why_not_repeated(entry, entry.runs.back())) {
      const Bench& bench = reference.bench_of(entry);
      const Plan& plan = reference.plan();
      const std::string next = plan.project.command(
          "suggest " + shell_quote(entry.benchmark->name) + plan.reference_flag());
      throw ReferenceFailed(bench, *entry.mode,
                            {"is unstable: run again, it " + *reason, "next: " + next});
    }
  }
}

// Throws if a mode would have the verdict `hidden-output`.
void require_shown_results(const ReferenceRuns& reference) {
  for (const Expectation& entry : reference.modes()) {
    const Mode& mode = *entry.mode;
    if (const auto hidden = why_hidden(entry.first, mode.check)) {
      throw ReferenceFailed(reference.bench_of(entry), mode, {"does not pass: " + hidden->reason});
    }
  }
}

std::vector<Acceptance> acceptances_of(const Benchmark& benchmark) {
  std::vector<Acceptance> all;
  for (const Mode& mode : benchmark.modes) {
    for (const Acceptance& entry : mode.audit.accept) {
      if (std::ranges::count(all, entry.id, &Acceptance::id) == 0) all.push_back(entry);
    }
  }
  return all;
}

// Marks the findings and survivors that are accepted. Returns the acceptances that match nothing.
std::vector<Acceptance> apply_acceptances(std::vector<Acceptance> acceptances,
                                          BenchmarkAudit& audit) {
  std::erase_if(acceptances, [&](const Acceptance& entry) {
    const auto finding = std::ranges::find(audit.findings, entry.id, &AuditFinding::id);
    const auto survivor = std::ranges::find(audit.survivors, entry.id, &Survivor::id);
    if (finding != audit.findings.end()) finding->accepted = entry.why;
    if (survivor != audit.survivors.end()) survivor->accepted = entry.why;
    return finding != audit.findings.end() || survivor != audit.survivors.end();
  });
  return acceptances;
}

// Runs each mode under a few fake clocks. They move even a timer that is too coarse to differ
// between real runs.
std::vector<std::vector<Capture>> faked_runs(ReferenceRuns& reference) {
  constexpr std::array kMovingClocks = {kOtherDay, kLongestTick, kOtherRhythm};
  std::vector<std::vector<Capture>> runs;
  for (const Expectation& entry : reference.modes())
    runs.push_back(run_under(reference, entry, kMovingClocks));
  return runs;
}

void examine_rule(Lab& lab, size_t index, size_t mutants, const Progress& progress,
                  BenchmarkAudit& audit) {
  const Benchmark& benchmark = lab.plan().benchmarks[index];
  ReferenceRuns reference(lab, {index});
  if (reference.modes().empty()) {
    audit.skipped = kSkippedItself;
    return;
  }
  reference.run_again();
  require_stable_reference(reference);
  audit.findings = findings_of(reference.modes());
  if (std::ranges::count(audit.findings, FindingKind::kHidesStableNumbers, &AuditFinding::kind) >
      0) {
    // Two runs can agree on a number by chance.
    reference.run_again();
    require_stable_reference(reference);
    audit.findings = findings_of(reference.modes(), faked_runs(reference));
  }
  const std::vector<Acceptance> left = apply_acceptances(acceptances_of(benchmark), audit);

  // When the steps leave nothing to compare, the finding that names them is the better answer.
  const bool mutates =
      mutants > 0 && std::ranges::any_of(reference.modes(), [](const Expectation& entry) {
        return !entry.mode->audit.mutate.empty();
      });
  if (mutates || audit.open_ids().empty()) require_shown_results(reference);

  audit.mutated = mutates;
  const std::set<std::string> untried =
      try_mutants(reference, mutates ? mutants : 0, progress, audit);
  audit.stale = apply_acceptances(left, audit);
  // An acceptance is not stale if its mutant was not tried, or if it stands under `defaults` and so
  // may be meant for another benchmark.
  std::erase_if(audit.stale, [&](const Acceptance& entry) {
    return untried.contains(entry.id) || entry.where.file != benchmark.file;
  });
}

}  // namespace

BenchmarkAudit audit_benchmark(Lab& lab, size_t index, size_t mutants, const Progress& progress) {
  const Benchmark& benchmark = lab.plan().benchmarks[index];
  BenchmarkAudit audit = {benchmark.name, benchmark.file, why_not_compared(lab.plan(), benchmark)};
  if (audit.skipped) return audit;
  try {
    examine_rule(lab, index, mutants, progress, audit);
  } catch (const Error& error) {
    return {
        .benchmark = benchmark.name, .rule_file = benchmark.file, .error = printable(error.what())};
  }
  return audit;
}

}  // namespace assay
