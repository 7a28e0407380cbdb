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

// zsh reads this too, so it has no `read -a`, no slice of an array, and no variable named `path` or
// `words`, which are zsh's own.
constexpr const char* kCompletionScript = R"sh(_assay() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
  local called=assay word choices i
  for ((i = 1; i < COMP_CWORD; i++)); do
    case "$called ${{COMP_WORDS[i]}}" in
      {paths}) called="$called ${{COMP_WORDS[i]}}" ;;
    esac
  done
  case "$called $previous" in
{values}    *)
      case $called in
{words}      esac ;;
  esac
  # Filtered here, because compgen -W would expand whatever a benchmark's name holds.
  COMPREPLY=()
  while IFS= read -r word; do
    [[ -n $word && $word == "$current"* && ($word != -* || $current == -*) ]] && COMPREPLY+=("$word")
  done <<<"$(
    printf '%s\n' "${{choices/BENCHMARK/}}" | tr ' ' '\n'
    [[ $choices == *BENCHMARK* ]] && assay list --names 2>/dev/null
  )"
  return 0
}}
complete -o default -F _assay assay
)sh";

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
              values += fmt::format("    '{} {}') choices='{}' ;;\n", path, name,
                                    join(option.choices, " "));
          }
        }
        words += fmt::format("        '{}') choices='{}' ;;\n", path, join(own, " "));
      });
  return fmt::format(kCompletionScript, fmt::arg("paths", join(paths, " | ")),
                     fmt::arg("values", values), fmt::arg("words", words));
}

}  // namespace assay
