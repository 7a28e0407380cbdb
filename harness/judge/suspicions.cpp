#include "judge/suspicions.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "judge/classify.h"
#include "judge/doubts.h"
#include "model/signature.h"

namespace assay {
namespace {

// What all the results have shown.
class AllClues {
 public:
  void add(const Result& result) {
    const Clues& clues = result.clues;
    found_fields_.insert(clues.found_fields.begin(), clues.found_fields.end());
    if (clues.fingerprint.empty()) return;
    Cases& cases = cases_[clues.rule];
    cases.names.insert(result.benchmark);
    cases.fingerprints.insert(clues.fingerprint);
  }

  bool confirm(const Warning& suspicion, const Clues& clues) const {
    if (suspicion.kind == WarningKind::kDeadField)
      return !found_fields_.contains(suspicion.subject);
    const auto cases = cases_.find(clues.rule);
    return cases != cases_.end() && cases->second.names.size() > 1 &&
           cases->second.fingerprints.size() == 1;
  }

 private:
  struct Cases {
    std::set<std::string> names;
    std::set<std::string> fingerprints;
  };

  std::set<std::string> found_fields_;
  std::map<std::string, Cases> cases_;  // by rule
};

void make_unproven(Result& result, const Warning& doubt, const Invocation& invocation) {
  result.verdict = Verdict::kUnproven;
  result.status = kStatusFailed;
  result.reason = printable(describe_doubt(doubt));
  result.next = invocation.command("run " + shell_quote(result.clues.rule));
  result.signature.clear();
  result.timing.reset();
  result.is_too_slow = false;
}

// Only right results are timed, but this benchmark was timed while its doubt was still a suspicion.
void take_back_timing(Result& result, const std::string& unproven_mode) {
  result.timing.reset();
  if (!result.clues.is_performance || !allows_timing(result.verdict)) return;
  result = {.benchmark = result.benchmark,
            .mode = result.mode,
            .candidate = result.candidate,
            .verdict = Verdict::kSkipped,
            .reason = why_not_timed(unproven_mode, Verdict::kUnproven),
            .wants_timing = result.wants_timing};
}

}  // namespace

bool is_suspected(const Result& result) { return !result.clues.suspicions.empty(); }

void settle_suspicions(std::vector<Result>& results, const Invocation& invocation) {
  AllClues all;
  for (const Result& result : results) all.add(result);

  std::map<std::pair<std::string, std::optional<std::string>>, std::string> unproven_modes;
  for (Result& result : results) {
    if (!is_suspected(result)) continue;
    for (const Warning& suspicion : result.clues.suspicions) {
      if (!all.confirm(suspicion, result.clues)) continue;
      // It says more than the warning that the entry is dead.
      std::erase_if(result.warnings, [&](auto& one) { return one.subject == suspicion.subject; });
      result.warnings.push_back(suspicion);
    }
    if (const Warning* doubt = open_doubt(result.warnings);
        doubt && can_be_doubted(result.verdict)) {
      make_unproven(result, *doubt, invocation);
      unproven_modes[{result.benchmark, result.candidate}] = result.mode;
    }
  }
  for (Result& result : results) {
    const auto mode = unproven_modes.find({result.benchmark, result.candidate});
    if (mode != unproven_modes.end()) take_back_timing(result, mode->second);
    if (is_suspected(result) && result.status == kStatusOk && allows_timing(result.verdict))
      result.sides.clear();
    result.clues = {};
  }
  settle_drift_signatures(results);
}

}  // namespace assay
