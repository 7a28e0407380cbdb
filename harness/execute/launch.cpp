#include "execute/launch.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "os/file.h"
#include "os/host.h"

namespace assay {
namespace {

constexpr std::string_view kShellWords =
    " . : [ [[ ! alias bg bind break builtin caller case cd command compgen complete continue"
    " coproc declare dirs disown echo enable eval exec exit export false fg for function getopts"
    " hash help history if jobs kill let local mapfile popd printf pushd pwd read readarray"
    " readonly return select set shift shopt source suspend test time times trap true type typeset"
    " ulimit umask unalias unset until wait while ";

// The script without what single quotes and backslashes protect. Nothing if it is more than words.
std::optional<std::string> expandable_part(std::string_view script) {
  std::string part;
  char quote = 0;
  for (size_t at = 0; at < script.size(); ++at) {
    const char c = script[at];
    const char next = at + 1 < script.size() ? script[at + 1] : '\0';
    if (quote == '\'') {
      quote = c == '\'' ? '\0' : quote;
      continue;
    }
    if (c == '\\') {
      ++at;
      continue;
    }
    if (c == '`' || (c == '$' && next != '{' && next != '_' && !is_letter(next)))
      return std::nullopt;
    if (quote == 0 && (contains("|&;<>()*?[~#\n", {&c, 1}) || (c == '{' && !part.ends_with('$'))))
      return std::nullopt;
    if (c == '"' || (c == '\'' && quote == 0)) quote = quote == 0 ? c : '\0';
    part += c;
  }
  return quote == 0 ? std::optional(part) : std::nullopt;
}

// The launcher's words and, if its program is a script, the text of that script.
std::string text_of(const Command& launcher, const Environment& env) {
  std::string text = to_string(launcher);
  const std::string first =
      launcher.words.empty() ? text.substr(0, text.find(' ')) : launcher.words.front();
  const auto program = find_program(expand_variables(replace_all(first, "\"", ""), env).text, env);
  if (!program || ::access(program->c_str(), R_OK) != 0) return text;
  std::string start(1 << 16, '\0');
  start.resize(FileSource(*program).read(start));
  return start.starts_with("#!") ? text + "\n" + start : text;
}

// srun and mpirun give each task its own, although the caller has them too.
bool is_set_for_each_task(const std::string& name) {
  return name.ends_with("_VISIBLE_DEVICES") || name.starts_with("SLURM_") ||
         name.starts_with("OMPI_") || name.starts_with("PMI");
}

bool is_program_with_arguments(std::string_view script, const Command& launcher,
                               const Environment& env) {
  const std::string first(script.substr(0, script.find_first_of(" \t")));
  const auto part = expandable_part(script);
  if (!part || contains(first, "=") || contains(kShellWords, " " + first + " ")) return false;
  const Expansion expansion = expand_variables(*part, env);
  const auto is_final = [&](const std::string& name) {
    return env.contains(name) && !is_set_for_each_task(name) &&
           !contains(text_of(launcher, env), name + "=");
  };
  // What is left of "${" is a form such as ${FILE%.c}, whose variable was not looked at.
  return std::ranges::all_of(expansion.used, is_final) && !contains(expansion.text, "${");
}

}  // namespace

std::vector<std::string> launch_arguments(const Command& command,
                                          const std::optional<Command>& launcher,
                                          const Environment& env) {
  const std::string_view script = trim(command.script);
  if (!launcher || !command.words.empty() || !is_program_with_arguments(script, *launcher, env))
    return arguments_of(command, launcher);
  // The shell that splits and expands the words stays outside the launcher.
  const std::string start =
      launcher->words.empty() ? to_string(*launcher) : "exec " + to_string(*launcher);
  return arguments_of({.script = fmt::format("{} {}", start, script)});
}

bool launches_here(const std::optional<Command>& launcher) {
  constexpr std::array kLocal = {"chrt",    "env",    "ionice",  "nice", "numactl", "prlimit",
                                 "setarch", "stdbuf", "taskset", "time", "timeout", "valgrind"};
  constexpr std::array kElsewhere = {"adb",    "docker", "kubectl", "mpiexec",
                                     "mpirun", "podman", "srun",    "ssh"};
  if (!launcher) return true;
  const std::string text = to_string(*launcher);
  std::vector<std::string> names;
  for (const std::string_view word : split(trim(text), ' '))
    names.emplace_back(word.substr(word.rfind('/') + 1));
  return (std::ranges::count(kLocal, names.at(0)) > 0 || names[0].starts_with("qemu-")) &&
         std::ranges::find_first_of(names, kElsewhere) == names.end();
}

}  // namespace assay
