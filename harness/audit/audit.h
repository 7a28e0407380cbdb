// What an audit found out about one benchmark's rule.
//
// This folder checks whether a rule would catch a wrong answer. Start with audit/audit_benchmark.h.
// audit/mutants plants faults, and audit/explain shows what each step hides.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/rule.h"

namespace assay {

enum class FindingKind { kHidesStableNumbers, kLooseTolerance };
constexpr auto names_of(FindingKind) { return names("hides-stable-numbers", "loose-tolerance"); }

struct AuditFinding {
  std::string id;
  FindingKind kind = FindingKind::kHidesStableNumbers;
  std::string message;
  std::optional<std::string> accepted;  // the reason
};

// Why a mutant was not noticed.
enum class Cover { kNotShown, kStep, kTolerance };
constexpr auto names_of(Cover) { return names("not-shown", "step", "tolerance"); }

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
  std::optional<std::string> skipped;
  std::optional<std::string> error;  // why it could not be audited
  std::vector<AuditFinding> findings;
  bool mutated = false;
  uint64_t killed = 0;
  uint64_t uncounted = 0;  // did not build, or built the same executables
  std::vector<Survivor> survivors;
  std::vector<Acceptance> stale;  // they match nothing any more

  // The ids of the findings and survivors that have not been accepted.
  std::vector<std::string> open_ids() const;
};

// 2 if one could not be audited or all were skipped, else 1 while anything is unaccepted.
int status_of(const std::vector<BenchmarkAudit>& audits);

}  // namespace assay
