// How a program is built, whatever the variant.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"

namespace assay {

// The folder to copy, and how.
struct Source {
  std::string folder;  // absolute or relative to the project; empty means none
  std::string dir;
  std::vector<std::string> link;
  std::vector<std::string> copy;  // paths and globs; empty means all

  bool operator==(const Source&) const = default;
};

struct BuildSpec {
  Source source;
  std::optional<Command> command;
  std::vector<EnvironmentLevel> env;  // of defaults, rule and mode, where they have one
  Limits limits;
  EnvironmentLevel variables;  // those of the case that it sees; they come before `env`
  bool is_the_test = false;    // nothing is run after it, and its objects count as executables

  // Whether the word stands in its command or its variables.
  bool mentions(std::string_view word) const;

  // Whether both give the same build. The limits only decide how long it is waited for.
  bool operator==(const BuildSpec& other) const {
    return source == other.source && command == other.command && env == other.env &&
           variables == other.variables && is_the_test == other.is_the_test;
  }
};

}  // namespace assay
