// `assay compare`: two files, pipes or folders, with no project.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/comparison.h"
#include "model/report.h"

namespace assay {

struct CompareRequest {
  std::string expected;
  std::string actual;
  std::optional<std::string> rule;
  std::optional<std::string> mode;
  std::optional<std::string> output;
  std::optional<std::string> policy;
  std::optional<std::string> format;
  std::optional<std::string> dtype;
  std::vector<std::string> drop_field;
  std::vector<std::string> drop;
  std::vector<std::string> mask;
  std::optional<double> abs;
  std::optional<double> rel;
  bool last_digit = false;
  bool allow_empty = false;
};

struct ComparedFiles {
  Comparison comparison;
  std::vector<Warning> warnings;
};

ComparedFiles compare_files(const CompareRequest& request);

// Files that agree, but meet a doubt, could not be judged.
int status_of(const ComparedFiles& compared);

}  // namespace assay
