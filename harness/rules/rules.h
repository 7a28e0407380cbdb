// All of a project's rules, read and checked before anything runs.
#pragma once

#include <string>
#include <vector>

#include "model/rule.h"
#include "model/suite.h"
#include "rules/project.h"

namespace assay {

struct Rules {
  Suite suite;
  std::vector<Benchmark> benchmarks;  // sorted by name
  std::string checksum;               // of the files
};

// Throws an Error that lists every mistake in every file.
Rules load_rules(const Project& project);

// Which of `known` the names and globs pick; all if there are none. A name that is known means only
// itself, and a group's name all that is in it. Throws an Error for one that picks nothing.
std::vector<std::string> select_names(const std::vector<std::string>& known,
                                      const std::vector<std::string>& wanted);

std::vector<Benchmark> select_benchmarks(std::vector<Benchmark> all,
                                         const std::vector<std::string>& wanted);

// For a command that takes one. Throws an Error if a glob or a group picked more.
Benchmark only_benchmark(std::vector<Benchmark> picked);

// The bytes of a YAML file, or just enough of a larger one for the parser to refuse it.
std::string read_rule_file(const std::filesystem::path& path);

}  // namespace assay
