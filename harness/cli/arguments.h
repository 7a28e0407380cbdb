// How a subcommand declares itself. The parser, --help, the man page and shell completion are all
// made from these declarations, and only parser.cpp has to compile CLI11.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace assay {

struct Option {
  using Target = std::variant<bool*, int*, std::optional<int>*, std::optional<double>*,
                              std::string*, std::optional<std::string>*, std::vector<std::string>*>;

  std::string name;  // "--why", "-j,--jobs", or without dashes a positional argument
  std::string
      value;  // what the help calls its value: "FILE". Empty for a flag and for a positional
  std::string help;
  Target target;
  bool required = false;
  std::vector<std::string> choices;
  bool value_optional = false;
  bool hidden = false;
};

// What every subcommand takes, before or after its name. -C has been applied when `action` runs.
struct Globals {
  std::optional<std::string> json;
  std::optional<std::string> state;
};

// The value of -j, or else the cores. Throws an Error if it is less than 1.
size_t job_count(const std::optional<int>& given);

// The value of --for, such as 90s, 10m or 1.5h. Throws an Error for anything else.
double seconds_in(const std::string& duration);

struct Subcommand {
  std::string name;
  std::string summary;
  std::vector<Option> options;                // their targets live as long as `action`
  std::function<int(const Globals&)> action;  // returns the exit status
  std::vector<Subcommand> children;
  bool hidden = false;
  std::string job = "Commands";  // its heading in its parent's help
};

}  // namespace assay
