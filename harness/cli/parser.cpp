#include "cli/parser.h"

#include <unistd.h>

#include <CLI/CLI.hpp>

#include "base/text.h"
#include "base/version.h"
#include "cli/console.h"
#include "model/verdict.h"
#include "os/file.h"
#include "os/host.h"

namespace assay {
namespace {

CLI::Option* bind_option(CLI::App& app, const Option& option, bool* target) {
  return app.add_flag(option.name, *target, option.help);
}

template <class Value>
CLI::Option* bind_option(CLI::App& app, const Option& option, Value* target) {
  return app.add_option(option.name, *target, option.help);
}

// CLI11 would turn an empty value into no value.
template <class Value>
CLI::Option* bind_option(CLI::App& app, const Option& option, std::optional<Value>* target) {
  return app.add_option_function<Value>(
      option.name, [target](const Value& value) { *target = value; }, option.help);
}

// As a vector, CLI11 would split a pattern such as "[a,b]" and take the arguments that follow.
CLI::Option* bind_option(CLI::App& app, const Option& option, std::vector<std::string>* target) {
  const auto keep = [target](const CLI::results_t& values) {
    *target = values;
    return true;
  };
  CLI::Option* added = app.add_option(option.name, keep, option.help);
  return option.name.starts_with('-') ? added->take_all()
                                      : added->expected(0, -1)->allow_extra_args();
}

void add_options(CLI::App& app, const std::vector<Option>& options) {
  for (const Option& option : options) {
    CLI::Option* added =
        std::visit([&](auto* target) { return bind_option(app, option, target); }, option.target);
    added->required(option.required);
    if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
    if (option.value_optional) added->expected(0, 1);
    if (option.hidden) added->group("");
    added->option_text(option.value.empty() ? " " : option.value);
  }
}

void declare(CLI::App& app, const Subcommand& command, const std::vector<Option>& globals) {
  add_options(app, command.options);
  add_options(app, globals);
  if (command.children.empty()) return;
  app.require_subcommand(0, 1)->allow_extras();
  for (const Subcommand& child : command.children) {
    CLI::App* added = app.add_subcommand(child.name, child.summary)->allow_extras(false);
    added->group(child.hidden ? "" : child.heading);
    declare(*added, child, globals);
  }
}

// Null, with the help shown, if no subcommand was named.
const Subcommand* chosen_subcommand(const CLI::App& app, const Subcommand& command) {
  if (command.children.empty()) return &command;
  std::vector<std::string> known;
  for (const Subcommand& child : command.children) known.push_back(child.name);
  if (const auto extras = app.remaining(); !extras.empty()) {
    const std::string hint = did_you_mean(extras[0], known);
    fail("unknown {} '{}'{}", extras[0].starts_with('-') ? "option" : "command", extras[0],
         hint.empty() ? "; see --help" : hint);
  }
  for (const Subcommand& child : command.children) {
    const CLI::App* parsed = app.get_subcommand(child.name);
    if (parsed->parsed()) return chosen_subcommand(*parsed, child);
  }
  print_error(app.get_parent() ? app.help(app.get_parent()->get_name()) : app.help());
  return nullptr;
}

}  // namespace

std::vector<Option> global_options(Globals& globals, std::optional<std::string>& folder) {
  return {
      {"-C", "DIR", "Start in DIR", &folder},
      {"--json", "FILE", "Write the result as JSON; - is standard output", &globals.json},
      {"--state", "DIR", "Keep runs and history in DIR, not in .assay", &globals.state},
  };
}

int parse_and_run(const Subcommand& program, int argc, const char* const* argv) {
  reserve_standard_descriptors();
  Globals globals;
  std::optional<std::string> folder;
  CLI::App app(program.summary, program.name);
  app.get_formatter()->column_width(26);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", fmt::format("assay {}", assay_version()), "Print the version");
  declare(app, program, global_options(globals, folder));
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    fail("{}; see --help", error.what());
  }
  const Subcommand* command = chosen_subcommand(app, program);
  if (!command) return kStatusTrouble;
  starting_folder();
  if (folder && ::chdir(folder->c_str()) != 0) fail_on("enter", *folder);
  return command->action(globals);
}

}  // namespace assay
