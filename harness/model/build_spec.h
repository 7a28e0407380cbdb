// The part of a mode that says how its program is built. It is the same for every variant. Modes
// and benchmarks whose BuildSpecs are equal can share a build.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"

namespace assay {

// The folder of which each build gets a private copy.
struct Source {
  std::string folder;             // absolute or relative to the project; empty means none
  std::string dir;                // the folder inside the copy in which commands start
  std::vector<std::string> link;  // the paths that are linked and not copied, such as large inputs
  std::vector<std::string> copy;  // the paths and globs to copy; empty means all

  bool operator==(const Source&) const = default;
};

struct BuildSpec {
  Source source;
  std::optional<Command> command;
  // The `env` of each level that has one, from `defaults` to the mode.
  std::vector<EnvironmentLevel> env;
  Limits limits;
  EnvironmentLevel variables;  // the case's variables that the build sees; `env` may use them
  // A compile-only test: nothing is run, and objects count as executables.
  bool is_the_test = false;

  // Whether the word occurs in the command or in the values of `env`.
  bool mentions(std::string_view word) const;

  // Whether both give the same build. The limits only decide how long to wait, so they do not
  // count.
  bool operator==(const BuildSpec& other) const {
    return source == other.source && command == other.command && env == other.env &&
           variables == other.variables && is_the_test == other.is_the_test;
  }
};

}  // namespace assay
