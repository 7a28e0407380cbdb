// A command in a rule: a script for bash, or a list of words that is run directly.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

// At most one of the two fields is set.
struct Command {
  std::string script;
  std::vector<std::string> words;

  bool operator==(const Command&) const = default;
};

// A command that passes one of these limits is ended, and fails.
struct Limits {
  double timeout = 600;                 // in seconds
  uint64_t max_output = 8'000'000'000;  // in bytes, of its streams and outputs together
};

inline Limits widest(const Limits& one, const Limits& other) {
  return {std::max(one.timeout, other.timeout), std::max(one.max_output, other.max_output)};
}

// The argument list that runs the command. A launcher starts the whole command, so it starts bash
// if the command is a script.
std::vector<std::string> arguments_of(const Command& command,
                                      const std::optional<Command>& launcher = std::nullopt);

// The command as someone would type it.
std::string to_string(const Command& command);

}  // namespace assay
