// All of a project's rules, read and checked before anything runs.
#pragma once

#include <string>
#include <vector>

#include "model/rule.h"
#include "model/suite.h"
#include "rules/project.h"
#include "rules/selection.h"

namespace assay {

struct Rules {
  Suite suite;
  std::vector<Benchmark> benchmarks;  // sorted by name
  std::string checksum;               // of the files
};

// Throws an Error that lists every mistake in every file.
Rules load_rules(const Project& project);

// The same with another folder in the place of its rules/.
Rules load_rules(const Project& project, const std::filesystem::path& folder);

// The bytes of a YAML file, or just enough of a larger one for the parser to refuse it.
std::string read_rule_file(const std::filesystem::path& path);

}  // namespace assay
