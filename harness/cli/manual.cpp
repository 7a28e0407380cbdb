#include "cli/manual.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/version.h"

namespace assay {
namespace {

// Calls visit("assay baseline accept", subcommand) for each one that is not hidden.
template <class Visit>
void for_each_subcommand(const Subcommand& command, const std::string& path, Visit visit) {
  visit(path, command);
  for (const Subcommand& child : command.children) {
    if (!child.hidden) for_each_subcommand(child, path + " " + child.name, visit);
  }
}

std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string man_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    if (option.hidden) continue;
    text +=
        fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(replace_all(option.name, ",", ", ")),
                    roff(option.value), roff(option.help));
  }
  return text;
}

constexpr const char* kCompletionScript = R"(_assay() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
  local path=assay word words
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$path $word" in
      {paths}) path="$path $word" ;;
    esac
  done
  case "$path $previous" in
{values}    *)
      case $path in
{words}      esac ;;
  esac
  if [[ $words == *BENCHMARK* ]]; then
    words=${{words/BENCHMARK/$(assay list --names 2>/dev/null)}}
  fi
  # Filtered here, because compgen -W would expand whatever a benchmark's name holds.
  local -a all
  read -rd '' -a all <<<"$words"
  COMPREPLY=()
  for word in "${{all[@]}}"; do
    [[ $word == "$current"* && ($word != -* || $current == -*) ]] && COMPREPLY+=("$word")
  done
  return 0
}}
complete -o default -F _assay assay
)";

}  // namespace

std::string man_page(const Subcommand& program, const std::vector<Option>& globals) {
  std::string text = fmt::format(
      ".TH ASSAY 1 \"\" \"assay {}\"\n.SH NAME\nassay \\- golden-output regression harness\n"
      ".SH SYNOPSIS\n.B assay\n.I COMMAND\n[options]\n.SH DESCRIPTION\n{}\n.SH OPTIONS\nEvery "
      "command takes these.\n{}.SH COMMANDS\n",
      assay_version(), roff(program.summary), man_options(globals));
  for_each_subcommand(program, program.name,
                      [&](const std::string& path, const Subcommand& command) {
                        if (command.children.empty())
                          text += fmt::format(".SS {}\n{}.\n{}", path, roff(command.summary),
                                              man_options(command.options));
                      });
  return text +
         ".SH EXIT STATUS\n.TP\n0\nAll is well.\n.TP\n1\nA result failed.\n.TP\n2\nassay could not "
         "do its job.\n.TP\n3\nThe only finding is drift from a baseline.\n";
}

std::string bash_completion(const Subcommand& program, const std::vector<Option>& globals) {
  std::vector<std::string> paths;
  std::string values;
  std::string words;
  for_each_subcommand(
      program, program.name, [&](const std::string& path, const Subcommand& command) {
        paths.push_back(shell_quote(path));
        std::vector<std::string> own = {"--help"};
        for (const Subcommand& child : command.children) {
          if (!child.hidden) own.push_back(child.name);
        }
        std::vector<Option> options = command.options;
        options.insert(options.end(), globals.begin(), globals.end());
        for (const Option& option : options) {
          if (option.hidden || !(option.name.starts_with('-') || option.name == "BENCHMARK"))
            continue;
          for (const std::string_view name : split(option.name, ',')) {
            own.emplace_back(name);
            if (!option.value.empty())
              values += fmt::format("    '{} {}') words='{}' ;;\n", path, name,
                                    join(option.choices, " "));
          }
        }
        words += fmt::format("        '{}') words='{}' ;;\n", path, join(own, " "));
      });
  return fmt::format(kCompletionScript, fmt::arg("paths", join(paths, " | ")),
                     fmt::arg("values", values), fmt::arg("words", words));
}

}  // namespace assay
