#include "cli/baseline.h"

#include "base/json.h"
#include "baseline/decision_log.h"
#include "cli/commands.h"

namespace assay {

Subcommand baseline_command() {
  return {.name = "baseline",
          .summary = "Review, accept, import and verify saved outputs",
          .children = {baseline_review_command(), baseline_diff_command(),
                       baseline_accept_command(), baseline_import_command(), baseline_log_command(),
                       baseline_verify_command(), baseline_prune_command()}};
}

std::vector<Option> with_reason_options(DecisionReason& reason, std::vector<Option> own) {
  own.push_back({"--why", "TEXT", "The reason, for the decision log; required", &reason.why, true});
  own.push_back({"--rejected", "TEXT", "The alternatives that were turned down", &reason.rejected});
  return own;
}

void print_decision(const Decision& decision, Console& console) {
  console.print(render_decisions({decision}, console.palette()));
  console.write_json({{"decision", to_json(decision)}});
}

}  // namespace assay
