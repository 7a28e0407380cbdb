// All of a project's rules, read and checked before anything runs.
//
// This folder reads YAML into the values of model/, and edits it in place for `pin` and `suggest`.
// Start here: rules/rule_yaml merges the levels of a rule, and rules/cases expands it.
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

// One rule, whose cases are seeds that are given later. Its files are read once, so that an edit
// does not reach a campaign that is under way.
class SeededRule {
 public:
  // Throws an Error if there is no such rule.
  SeededRule(const Project& project, std::string name);

  // Throws an Error that lists the mistakes. The benchmarks are in the order of the seeds.
  Rules with_seeds(std::vector<int> seeds) const;

 private:
  struct File {
    std::string name;
    std::string bytes;
  };

  const Project& project_;
  std::string name_;
  File suite_;
  File rule_;
};

// The bytes of a YAML file, or just enough of a larger one for the parser to refuse it.
std::string read_rule_file(const std::filesystem::path& path);

}  // namespace assay
