// How a subcommand declares itself. The parser, --help, the man page and shell completion are all
// made from these declarations, and only parser.cpp has to compile CLI11.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace assay {

// A flag or a positional argument, and the variable that receives its value.
struct Option {
  using Target = std::variant<bool*, int*, std::optional<int>*, std::optional<double>*,
                              std::string*, std::optional<std::string>*, std::vector<std::string>*>;

  std::string name;   // "--why", "-j,--jobs", or without dashes a positional argument
  std::string value;  // its value in the help: "FILE". Empty for a flag or a positional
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

// The seconds in a value of `flag`, such as 90s, 10m or 1.5h. Throws an Error for anything else.
double parse_duration(std::string_view flag, const std::string& duration);

// A command has either an `action` or `children`.
struct Subcommand {
  std::string name;
  std::string summary;
  std::vector<Option> options;                // their targets live as long as `action`
  std::function<int(const Globals&)> action;  // returns the exit status
  std::vector<Subcommand> children;
  bool hidden = false;
  std::string heading = "Commands";  // its heading in its parent's help
};

}  // namespace assay
