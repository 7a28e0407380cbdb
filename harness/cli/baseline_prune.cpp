#include "base/json.h"
#include "baseline/maintenance.h"
#include "cli/baseline.h"

namespace assay {

Subcommand baseline_prune_command() {
  const auto reason = std::make_shared<DecisionReason>();
  return {"prune", "Remove the baselines that no rule owns", with_reason_options(*reason, {}),
          [reason](const Globals& globals) {
            Console console(globals);
            if (const auto decision = prune_baselines(find_project(globals.state), *reason)) {
              print_decision(*decision, console);
            } else {
              console.print("there is no orphan to remove\n");
              console.write_json({{"decision", nullptr}});
            }
            return kStatusOk;
          }};
}

}  // namespace assay
