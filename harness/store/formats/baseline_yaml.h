// A baseline's manifest.yaml, and a decision's file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "model/capture.h"
#include "model/decision.h"

namespace assay {

inline constexpr int kBaselineFormat = 1;

// Thrown for a file that a later release wrote. Such a file is never read in part, and never
// replaced.
class NewerFormat : public Error {
 public:
  using Error::Error;
};

struct SavedOutput {
  OutputFile file;       // its path is relative to the baseline's folder
  std::string checksum;  // of the raw bytes
};

struct Manifest {
  std::string decision;
  Provenance provenance;
  std::vector<SavedOutput> outputs;
  std::vector<PrivatePath> paths;
};

// The parsers throw NewerFormat, or an Error with FILE:LINE.
std::string manifest_yaml(const Manifest& manifest);
Manifest parse_manifest(std::string_view bytes, const std::string& file);

std::string decision_yaml(const Decision& decision);
Decision parse_decision(std::string_view bytes, const std::string& file);

Json to_json(const Decision& decision);

}  // namespace assay
