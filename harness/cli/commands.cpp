#include "cli/commands.h"

namespace assay {

Subcommand assay_command() {
  Subcommand assay = {
      .name = "assay",
      .summary = "Do my programs still compute the same result, and how much faster?"};
  const auto add = [&](const std::string& heading, const std::vector<Subcommand>& commands) {
    for (const Subcommand& command : commands)
      assay.children.emplace_back(command).heading = heading;
  };
  add("Set up", {init_command(), list_command(), doctor_command(), generate_command()});
  add("Check", {run_command(), compare_command(), fuzz_command(), kernel_command()});
  add("Find the cause", {reproduce_command(), bisect_command(), triage_command(), diff_command()});
  add("Keep the rules and baselines true",
      {baseline_command(), pin_command(), suggest_command(), explain_command(), audit_command()});
  add("Look back", {report_command(), history_command(), merge_command()});
  return assay;
}

}  // namespace assay
