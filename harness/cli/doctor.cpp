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

std::string health_column(Health health, const Palette& palette) {
  const std::string word = fmt::format("{:<6}", name_of(health));
  if (health == Health::kOk) return palette.good(word);
  return health == Health::kNote ? palette.caution(word) : palette.bad(word);
}

std::string diagnosis_text(const Diagnosis& diagnosis, const Palette& palette) {
  const std::string health = health_column(diagnosis.health, palette);
  const std::string indent = "\n         ";
  return fmt::format("  {} {}: {}{}\n", health, one_line(diagnosis.subject),
                     replace_all(printable(diagnosis.finding), "\n", indent),
                     diagnosis.fix.empty() ? "" : indent + diagnosis.fix);
}

int doctor_action(bool only_start_cuda, const Globals& globals) {
  if (only_start_cuda) {
    if (const auto problem = start_cuda()) throw Error(*problem);
    return kStatusOk;
  }
  Console console(globals);
  const std::vector<Diagnosis> diagnoses = diagnose_project(globals.state);
  Json list = Json::array();
  for (const Diagnosis& diagnosis : diagnoses) {
    console.print(diagnosis_text(diagnosis, console.palette()));
    list.push_back({{"subject", diagnosis.subject},
                    {"health", name_of(diagnosis.health)},
                    {"finding", diagnosis.finding},
                    {"fix", diagnosis.fix}});
  }
  console.write_json({{"checks", list}});
  return std::ranges::count(diagnoses, Health::kFault, &Diagnosis::health) > 0 ? kStatusFailed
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
