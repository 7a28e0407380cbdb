// All of a project's rules, read and checked before anything runs.
//
// This folder reads rules/*.yaml into the values of model/, and edits those files in place for
// `pin` and `suggest`. Start with load_rules(), and then follow one rule:
// - rule_yaml merges its levels. A level is a mapping of rule keys: `defaults`, the rule itself, an
//   entry of `cases`, or a mode. Each applies over the ones before it.
// - mode_yaml applies one level, and the other *_yaml files read single keys.
// - cases expands `each`, and case_binding puts one case's values into a mode.
// - selection picks benchmarks by the names on the command line.
// - rule_editor adds to a file, and keeps its layout.
//
// A reader does not stop at a mistake. It adds it to a Mistakes and goes on, so that the user sees
// all of them at once.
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
  std::string checksum;               // of the names and contents of all rule files
};

// Throws an Error that lists every mistake in every file.
Rules load_rules(const Project& project);

// The same, but reads `folder` in place of the project's rules/.
Rules load_rules(const Project& project, const std::filesystem::path& folder);

// One rule for `assay fuzz`, which supplies the seeds for its cases batch by batch. The files are
// read once, so that editing them does not affect a campaign that is under way.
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
