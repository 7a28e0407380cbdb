// A command in a rule: a script for bash, or a list of words that is run directly.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

struct Command {
  std::string script;
  std::vector<std::string> words;

  bool operator==(const Command&) const = default;
};

// When a command is ended.
struct Limits {
  double timeout = 600;
  uint64_t max_output = 8'000'000'000;
};

inline Limits widest(const Limits& one, const Limits& other) {
  return {std::max(one.timeout, other.timeout), std::max(one.max_output, other.max_output)};
}

// The arguments that run the command, as a whole under `launcher` if there is one.
std::vector<std::string> arguments_of(const Command& command,
                                      const std::optional<Command>& launcher = std::nullopt);

// The command as someone would type it.
std::string to_string(const Command& command);

}  // namespace assay
