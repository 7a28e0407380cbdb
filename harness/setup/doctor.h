// `assay doctor`: checks all that a run depends on, and goes on after a fault.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/names.h"

namespace assay {

// kNote is something that limits assay here without stopping this project's runs.
enum class Health { kOk, kNote, kFault };
constexpr auto names_of(Health) { return names("ok", "note", "fault"); }

// The outcome of one check, and how to mend what it found.
struct Diagnosis {
  std::string subject;
  Health health = Health::kOk;
  std::string finding;
  std::string fix;
};

std::vector<Diagnosis> diagnose_project(const std::optional<std::string>& state);

}  // namespace assay
