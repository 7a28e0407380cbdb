// From which runs the present baselines and golden files came, so that no older run replaces them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "store/baselines.h"

namespace assay {

// Each answer is the newest such run, or empty if that is not known.
class PastDecisions {
 public:
  explicit PastDecisions(const Baselines& baselines) : baselines_(baselines) {}

  std::string run_of_decision(const std::string& id);
  std::string run_of_golden(const std::string& path);

 private:
  const Baselines& baselines_;
  std::map<std::string, std::string> by_decision_;
  std::optional<std::map<std::string, std::string>> by_golden_;
};

}  // namespace assay
