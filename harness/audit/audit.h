// What an audit found out about one benchmark's rule.
//
// This folder is `assay audit`, which checks whether a rule would catch a wrong answer, and `assay
// explain`. docs/methods/audit.md has the method. Start with audit_benchmark.h.
// - audit_findings looks at the reference's own outputs. It asks hidden_results and hidden_fields
//   whether a step hides results, and tolerance_probe whether a tolerance is too loose.
// - mutants/ plants faults in the source, and sees whether the rule catches them.
// - explain/ shows what each step hides in a stored output.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/rule.h"

namespace assay {

enum class FindingKind { kHidesStableNumbers, kLooseTolerance };
constexpr auto names_of(FindingKind) { return names("hides-stable-numbers", "loose-tolerance"); }

// A weakness of the rule that the reference's own outputs show.
struct AuditFinding {
  std::string id;  // a stable_id(), by which `audit.accept` can name it
  FindingKind kind = FindingKind::kHidesStableNumbers;
  std::string message;
  std::optional<std::string> accepted;  // the rule's reason, if it accepts the finding
};

// Why a mutant was not noticed: the outputs did not change, a step hid the change, or a tolerance
// allowed it.
enum class Cover { kNotShown, kStep, kTolerance };
constexpr auto names_of(Cover) { return names("not-shown", "step", "tolerance"); }

// A mutant that the rule let pass.
struct Survivor {
  std::string id;
  std::string file;  // relative to the source folder
  int line = 0;
  std::string change;
  Cover cover = Cover::kNotShown;
  std::string reason;
  std::optional<std::string> accepted;
};

struct BenchmarkAudit {
  std::string benchmark;
  std::string rule_file;
  std::optional<std::string> skipped;  // why there was nothing to audit
  std::optional<std::string> error;    // why it could not be audited
  std::vector<AuditFinding> findings;
  bool mutated = false;    // mutants were tried
  uint64_t killed = 0;     // how many mutants the rule caught
  uint64_t uncounted = 0;  // how many did not build, or built the same executables
  std::vector<Survivor> survivors;
  std::vector<Acceptance> stale;  // the entries of `audit.accept` that match nothing any more

  // The ids of the findings and survivors that have not been accepted.
  std::vector<std::string> open_ids() const;
};

// The exit status: 2 if a benchmark could not be audited or all were skipped, else 1 if a finding
// or a survivor is not accepted, else 0.
int status_of(const std::vector<BenchmarkAudit>& audits);

}  // namespace assay
