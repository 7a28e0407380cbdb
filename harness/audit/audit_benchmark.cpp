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

void require_stable_reference(const ReferenceLab& lab, const Benchmark& benchmark) {
  for (const ModeRuns& entry : lab.modes()) {
    if (entry.first.unclosed_scope) continue;  // which is reported as what it is, further on
    if (const auto reason = why_not_repeated(entry, entry.runs.back())) {
      lab.fail_with(*entry.mode, {"is unstable: run again, it " + *reason,
                                  "try: assay suggest " + shell_quote(benchmark.name)});
    }
  }
}

void require_shown_results(const ReferenceLab& lab) {
  for (const ModeRuns& entry : lab.modes()) {
    const Mode& mode = *entry.mode;
    if (const auto hidden = why_hidden(entry.first, mode.check)) {
      lab.fail_with(mode, {"does not pass: " + hidden->reason});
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

// Returns those that match nothing.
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

// A timer that is too coarse for real runs to move, moves under these.
std::vector<std::vector<Capture>> steady_runs(ReferenceLab& lab) {
  constexpr std::array kMovingClocks = {kOtherDay, kLongestTick, kOtherRhythm};
  std::vector<std::vector<Capture>> runs;
  for (const ModeRuns& entry : lab.modes()) runs.push_back(run_under(lab, entry, kMovingClocks));
  return runs;
}

void examine_rule(const Plan& plan, const Benchmark& benchmark, size_t mutants,
                  const Progress& progress, BenchmarkAudit& audit) {
  ReferenceLab lab(plan, benchmark, progress);
  lab.run_again();
  lab.run_again();
  require_stable_reference(lab, benchmark);
  audit.findings = findings_of(lab.modes());
  if (std::ranges::count(audit.findings, FindingKind::kHidesStableNumbers, &AuditFinding::kind) >
      0) {
    // Two runs can agree on a number by chance.
    lab.run_again();
    require_stable_reference(lab, benchmark);
    audit.findings = findings_of(lab.modes(), steady_runs(lab));
  }
  const std::vector<Acceptance> left = apply_acceptances(acceptances_of(benchmark), audit);

  // When the steps leave nothing to compare, the finding that names them is the better answer.
  const bool mutates = mutants > 0 && std::ranges::any_of(lab.modes(), [](const ModeRuns& entry) {
                         return !entry.mode->audit.mutate.empty();
                       });
  if (mutates || audit.open_ids().empty()) require_shown_results(lab);

  audit.mutated = mutates;
  const std::set<std::string> untried =
      try_mutants(plan, lab, mutates ? mutants : 0, progress, audit);
  audit.stale = apply_acceptances(left, audit);
  // One under `defaults` may be meant for another benchmark.
  std::erase_if(audit.stale, [&](const Acceptance& entry) {
    return untried.contains(entry.id) || entry.where.file != benchmark.file;
  });
}

}  // namespace

BenchmarkAudit audit_benchmark(const Plan& plan, const Benchmark& benchmark, size_t mutants,
                               const Progress& progress) {
  BenchmarkAudit audit = {benchmark.name, benchmark.file, why_not_compared(plan, benchmark)};
  if (audit.skipped) return audit;
  try {
    examine_rule(plan, benchmark, mutants, progress, audit);
  } catch (const Error& error) {
    return {
        .benchmark = benchmark.name, .rule_file = benchmark.file, .error = printable(error.what())};
  }
  return audit;
}

}  // namespace assay
