// `assay explain`: shows a stored run's outputs with what today's steps hide marked in them.
//
// Start here, where the run is found. explanation.h marks one output, and explanation_text.cpp
// prints it.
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
  bool all = false;                    // --all: no line is cut or left out
};

// One for each compared mode, or for the mode that was asked for.
std::vector<Explanation> explain_benchmark(const Project& project, const ExplainRequest& request);

}  // namespace assay
