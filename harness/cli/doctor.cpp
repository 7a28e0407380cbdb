#include "setup/doctor.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "execute/gpu/cuda_start.h"
#include "model/verdict.h"

namespace assay {
namespace {

std::string checkup_text(const Checkup& checkup, const Palette& palette) {
  std::string health = fmt::format("{:<6}", name_of(checkup.health));
  health = checkup.health == Health::kOk     ? palette.good(health)
           : checkup.health == Health::kNote ? palette.caution(health)
                                             : palette.bad(health);
  const std::string indent = "\n         ";
  return fmt::format("  {} {}: {}{}\n", health, one_line(checkup.subject),
                     replace_all(printable(checkup.finding), "\n", indent),
                     checkup.fix.empty() ? "" : indent + checkup.fix);
}

int doctor_action(bool only_start_cuda, const Globals& globals) {
  if (only_start_cuda) {
    if (const auto problem = start_cuda()) throw Error(*problem);
    return kStatusOk;
  }
  Console console(globals);
  const std::vector<Checkup> checkups = examine_project(globals.state);
  Json list = Json::array();
  for (const Checkup& checkup : checkups) {
    console.print(checkup_text(checkup, console.palette()));
    list.push_back({{"subject", checkup.subject},
                    {"health", name_of(checkup.health)},
                    {"finding", checkup.finding},
                    {"fix", checkup.fix}});
  }
  console.write_json({{"checks", list}});
  return std::ranges::count(checkups, Health::kFault, &Checkup::health) > 0 ? kStatusFailed
                                                                            : kStatusOk;
}

}  // namespace

Subcommand doctor_command() {
  const auto only_start_cuda = std::make_shared<bool>();
  return {"doctor",
          "Check the rules, the toolchains, the GPU and CUPTI",
          {{.name = "--start-cuda", .target = only_start_cuda.get(), .hidden = true}},
          [only_start_cuda](const Globals& globals) {
            return doctor_action(*only_start_cuda, globals);
          }};
}

}  // namespace assay
