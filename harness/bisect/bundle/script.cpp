#include "bisect/bundle/script.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/glob.h"
#include "base/text.h"
#include "bisect/bundle/agreement.h"
#include "execute/command_env.h"
#include "execute/through.h"
#include "os/host.h"
#include "store/outputs.h"

namespace assay::bisect {
namespace {

constexpr std::string_view kOpening = R"bash(#!/usr/bin/env bash
# Exits 0 if the source in the current folder still shows the fault.
here=$(dirname "$(readlink -f "$0")")
source=$PWD
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
work=$scratch/build
)bash";

// A link may lead out of the build, to data that is not the script's to remove.
constexpr std::string_view kFileFunctions = R"bash(
# match GLOB sets `found` to the files of the build that it names.
match() {
  local IFS= file
  found=()
  shopt -s globstar
  for file in $1; do
    if [[ -f $file && $(realpath -- "$file") == "$(realpath "$work")"/* ]]; then found+=("$file"); fi
  done
}

# keep GLOB COPY copies the one file that it names.
keep() {
  match "$1"
  ((${#found[@]} == 1)) && install -D -- "${found[0]}" "$scratch/$2" && return
  echo "${#found[@]} files match the output $1" >&2
}
)bash";

std::string script_word(const std::string& word) {
  std::string text;
  bool is_first = true;
  for (const std::string_view part : split(word, kWork[0])) {
    if (!std::exchange(is_first, false)) text += "\"$work\"";
    if (!part.empty()) text += shell_quote(part);
  }
  return text.empty() ? "''" : text;
}

std::string script_line(Words words) {
  for (std::string& word : words) word = script_word(word);
  return join(words, " ");
}

// `env` with what the variant and the rule set.
std::string env_line(const Workshop& workshop, const Toolchain& side,
                     const std::vector<EnvironmentLevel>& levels) {
  Environment env = side.recipe.env;
  for (const EnvironmentLevel& level : levels) env = with_level(env, level);
  std::string line = "env";
  for (const auto& [name, value] : env) {
    const auto own = caller_environment().find(name);
    if (name != "LC_ALL" && own != caller_environment().end() && own->second == value) continue;
    line += " " + script_word(replace_all(name + "=" + value, workshop.inputs().folder().string(),
                                          kWork + std::string("/.inputs")));
  }
  return line;
}

// The source is the last word.
std::string compile_line(const Workshop& workshop, const Case& known, const Toolchain& side,
                         Words words, const char* role) {
  const std::string name = words.back();
  words.pop_back();
  return fmt::format("{} \\\n  {} \"$source\"/{} -o {}.o",
                     env_line(workshop, side, levels_of(known.mode.build)), script_line(words),
                     shell_quote(name), role);
}

std::string link_lines(const Workshop& workshop, const Case& known, const ScriptParts& parts) {
  std::string text = fmt::format("  cp \"$1.o\" {} || exit 1\n", script_word(parts.object));
  for (const std::string& archive : parts.archives)
    text +=
        fmt::format("  ar rs {} {} || exit 1\n", script_word(archive), script_word(parts.object));
  for (const Record& link : parts.links) {
    const Toolchain& side =
        link.work == known.reference.build.parent ? known.reference : known.candidate;
    text += fmt::format("  (cd {} && {} \\\n    {}) || exit 1\n", script_word(link.folder),
                        env_line(workshop, side, levels_of(known.mode.build)),
                        script_line(link.compiler + link.options));
  }
  for (const auto& [from, to] : parts.copies)
    text += fmt::format("  cp {} {} || exit 1\n", script_word(from), script_word(to));
  return text;
}

std::string run_line(const Workshop& workshop, const Case& known, const RunSpec& spec) {
  const auto levels = levels_of(known.mode.build, spec);
  Words command = arguments_of(spec.command, known.candidate.recipe.variant.launcher);
  // The name may use the variables.
  if (!spec.stdin_file.empty())
    command = Words{"bash", "-c", fmt::format(R"("$@" <"{}")", spec.stdin_file), "run"} + command;
  return fmt::format("timeout {} {} \\\n    {}", std::ceil(known.probe_timeout()),
                     env_line(workshop, known.candidate, levels), script_line(command));
}

// Puts the output among the results as the rule would read it. One that cannot be had is left out.
std::string output_lines(const Workshop& workshop, const Case& known, const std::string& place,
                         const std::string& name) {
  const RunSpec& spec = known.mode.run;
  const std::string kept = "\"$2\"/" + shell_quote(stored_path_of(name).string());
  std::string text;
  if (!is_stream(name)) {
    const auto alias = std::ranges::find(spec.outputs, name, &OutputRule::as);
    text =
        fmt::format("  (cd {} && keep {} {})\n", place,
                    shell_quote(alias == spec.outputs.end() ? glob_for(name) : alias->file), kept);
  }
  const std::optional<Command> through = through_of(name, spec.outputs);
  if (!through) return text;
  return text +
         fmt::format(
             "  (cd {0} && {1} \\\n    {2}) <{3} >filtered && mv filtered {3} || rm -f {3}\n",
             place, env_line(workshop, known.candidate, levels_of(known.mode.build, spec)),
             script_line(arguments_of(*through)), kept);
}

std::string run_function(const Workshop& workshop, const Case& known, const ScriptParts& parts) {
  const Build& build = known.candidate.build;
  const fs::path folder = (build.folder / known.mode.build.source.dir).lexically_normal();
  std::string text =
      "\n# run OBJECT RESULTS links the program with that object, runs it, and returns its "
      "status.\nrun() {\n";
  text += "  rm -rf \"$work\" && cp -a \"$here/build\" \"$work\" && mkdir \"$2\" || exit 1\n" +
          link_lines(workshop, known, parts);
  const std::string place = script_word(replace_all(folder.string(), build.parent.string(), kWork));
  for (const RunSpec& earlier : known.earlier)
    text += fmt::format("  (cd {} && {}) </dev/null >/dev/null 2>&1\n", place,
                        run_line(workshop, known, earlier));
  for (const OutputRule& rule : known.mode.run.outputs) {
    if (!is_stream(rule.file))
      text += fmt::format("  (cd {} && match {} && rm -f -- \"${{found[@]}}\")\n", place,
                          shell_quote(rule.file));
  }
  text += fmt::format("  (cd {} && {}) </dev/null >\"$2/stdout\" {}\n  local status=$?\n", place,
                      run_line(workshop, known, known.mode.run),
                      known.mode.run.merge_stderr ? "2>&1" : "2>\"$2/stderr\"");
  for (const OutputFile& file : known.expected.outputs.files)
    text += output_lines(workshop, known, place, file.name);
  return text + "  return $status\n}\n";
}

}  // namespace

std::string interesting_script(const Workshop& workshop, const Case& known,
                               const ScriptParts& parts) {
  std::string text = std::string(kOpening) + "cd \"$scratch\" || exit\n";
  text += "if [[ -d $here/modules ]]; then cp \"$here\"/modules/* .; fi\n\n";
  text += compile_line(workshop, known, known.reference, parts.compile_reference, "reference") +
          " || exit 1\n";
  text += compile_line(workshop, known, known.candidate, parts.compile_candidate, "candidate");
  if (parts.object.empty()) {
    text += " 2>errors && exit 1\n";
    for (const std::string& error : known.fault.errors)
      text += fmt::format("grep -qF -- {} errors && exit 0\n", shell_quote(error));
    return text + (known.fault.errors.empty() ? "exit 0\n" : "exit 1\n");
  }
  text += " || exit 1\n" + std::string(kFileFunctions) + run_function(workshop, known, parts) +
          agree_function(known);
  const int right = known.mode.check.expect.exit;
  text += fmt::format(
      "\n# The reference runs twice, which rules out many programs that print garbage.\n"
      "run reference first\n(($? == {0})) || exit 1\nrun reference second\n(($? == {0})) && agree "
      "first second || exit 1\n"
      "run candidate third\n",
      right);
  const std::optional<int> status = known.candidate_runs.front().exit_status;
  if (!status) return text + "(($? == 124))\n";
  if (*status != right) return text + fmt::format("(($? == {}))\n", *status);
  return text + fmt::format("(($? == {})) || exit 1\nagree first third\n(($? == 1))\n", right);
}

}  // namespace assay::bisect
