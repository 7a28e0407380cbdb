// `assay explain`: today's steps, marked in a stored run's outputs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/explain/explanation.h"
#include "rules/project.h"

namespace assay {

struct ExplainRequest {
  std::string benchmark;
  std::optional<std::string> mode;
  std::optional<std::string> variant;  // the run's reference by default
  std::optional<std::string> run;      // the latest that included the benchmark by default
  bool all = false;
};

// One for each compared mode, or for the mode that was asked for.
std::vector<Explanation> explain_benchmark(const Project& project, const ExplainRequest& request);

}  // namespace assay
