#include "bisect/bundle/script.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/glob.h"
#include "base/text.h"
#include "bisect/bundle/agreement.h"
#include "execute/command_env.h"
#include "execute/shell_text.h"
#include "execute/through.h"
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
    if [[ -f $file && $(stat -Lc %Y -- "$file") != 0 &&
      $(realpath -- "$file") == "$(realpath "$work")"/* ]]; then found+=("$file"); fi
  done
}

# keep GLOB COPY copies the one file that it names.
keep() {
  match "$1"
  ((${#found[@]} == 1)) && install -D -- "${found[0]}" "$scratch/$2" && return
  echo "${#found[@]} files match the output $1" >&2
}
)bash";

// Quotes a word for the script. kWork becomes "$work", and a secret the variable that holds it.
std::string script_word(const std::string& word, const Secrets& secrets = Secrets()) {
  std::string text;
  const auto add_plain = [&](std::string_view plain) {
    bool is_first = true;
    for (const std::string_view part : split(plain, kWork[0])) {
      if (!std::exchange(is_first, false)) text += "\"$work\"";
      if (!part.empty()) text += shell_quote(part);
    }
  };
  size_t done = 0;
  for (const auto& [span, name] : secrets.find_in(word)) {
    add_plain(Span{done, span.begin}.of(word));
    text += fmt::format("\"${{{}}}\"", name);
    done = span.end;
  }
  add_plain(std::string_view(word).substr(done));
  return text.empty() ? "''" : text;
}

std::string script_line(Words words, const Secrets& secrets = Secrets()) {
  for (std::string& word : words) word = script_word(word, secrets);
  return join(words, " ");
}

// Defines a shell function that runs its arguments with the variables that the variant and the rule
// set.
std::string env_function(const std::string& name, const BuiltSide& side,
                         const std::vector<EnvironmentLevel>& levels) {
  return fmt::format("{}() (\n  {}\n  exec \"$@\"\n)\n", name,
                     join(export_commands(side.recipe.variant, levels), "\n  "));
}

std::string run_function_name(const ProbeBuilder& builder, const Mode& mode) {
  const Benchmark& benchmark = builder.benchmark();
  return fmt::format("as_run_{}", benchmark.find_mode(mode.name) - benchmark.modes.data() + 1);
}

std::vector<const Mode*> earlier_modes(const ProbeBuilder& builder, const ReproducedFault& known) {
  return builder.bench().earlier_modes(known.mode(), known.candidate.recipe.side->number);
}

std::string env_functions(const ProbeBuilder& builder, const ReproducedFault& known) {
  const BuildSpec& build = known.mode().build;
  std::string text =
      fmt::format("export ASSAY_PROJECT={} ASSAY_INPUTS=$work/.inputs TMPDIR=$scratch/tmp\n",
                  shell_quote(builder.plan().project.root.string())) +
      "mkdir \"$TMPDIR\" || exit\n" +
      env_function("as_reference", known.reference, levels_of(build)) +
      env_function("as_candidate", known.candidate, levels_of(build));
  std::vector<const Mode*> modes = earlier_modes(builder, known);
  modes.push_back(&known.mode());
  for (const Mode* mode : modes)
    text += env_function(run_function_name(builder, *mode), known.candidate,
                         levels_of(build, mode->run));
  return text;
}

// The last of `words` is the source. `role` is "reference" or "candidate".
std::string compile_line(const ProbeBuilder& builder, Words words, const char* role,
                         const char* object) {
  const std::string name = words.back();
  words.pop_back();
  return fmt::format("as_{} {} \"$source\"/{} -o {}.o", role, script_line(words, builder.secrets()),
                     shell_quote(name), object);
}

std::string link_lines(const ProbeBuilder& builder, const ReproducedFault& known,
                       const ScriptParts& parts) {
  std::string text = fmt::format("  cp \"$1.o\" {} || exit 1\n", script_word(parts.object));
  for (const std::string& archive : parts.archives)
    text +=
        fmt::format("  ar rs {} {} || exit 1\n", script_word(archive), script_word(parts.object));
  for (const Record& link : parts.links) {
    const auto line = [&](const char* role, const Words& compiler) {
      return fmt::format("(cd {} && as_{} {}) || exit 1\n", script_word(link.folder), role,
                         script_line(compiler + link.options, builder.secrets()));
    };
    const std::string usual =
        line(link.work == known.reference.made().parent ? "reference" : "candidate", link.compiler);
    text += parts.link_sanitized.empty()
                ? "  " + usual
                : fmt::format("  if [[ $1 == sanitized ]]; then\n    {}  else\n    {}  fi\n",
                              line("reference", parts.link_sanitized), usual);
  }
  for (const auto& [from, to] : parts.copies)
    text += fmt::format("  cp {} {} || exit 1\n", script_word(from), script_word(to));
  return text;
}

std::string run_line(const ProbeBuilder& builder, const ReproducedFault& known, const Mode& mode) {
  const RunSpec& spec = mode.run;
  Words command = arguments_of(spec.command, known.candidate.recipe.variant.launcher);
  // The name of the input file may use the run's variables, so a shell inside the run opens it.
  if (!spec.stdin_file.empty())
    command = Words{"bash", "-c", fmt::format(R"("$@" <"{}")", spec.stdin_file), "run"} + command;
  return fmt::format(
      "{} timeout {} {}", run_function_name(builder, mode),
      std::ceil(&mode == &known.mode() ? known.probe_timeout() : spec.limits.timeout),
      script_line(command));
}

// The lines that put one output among the results, as the rule would read it. An output that is
// missing, or whose `through` fails, is left out.
std::string output_lines(const ProbeBuilder& builder, const ReproducedFault& known,
                         const std::string& place, const std::string& name) {
  const RunSpec& spec = known.mode().run;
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
             place, run_function_name(builder, known.mode()), script_line(arguments_of(*through)),
             kept);
}

std::string run_function(const ProbeBuilder& builder, const ReproducedFault& known,
                         const ScriptParts& parts) {
  const Build& build = known.candidate.made();
  const fs::path folder = (build.folder / known.mode().build.source.dir).lexically_normal();
  std::string text =
      "\n# run OBJECT RESULTS links the program with that object, runs it, and returns its "
      "status.\nrun() {\n";
  text +=
      "  rm -rf \"$work\" \"$TMPDIR\" && cp -a \"$here/build\" \"$work\" && mkdir \"$2\" "
      "\"$TMPDIR\" || exit 1\n" +
      link_lines(builder, known, parts);
  const std::string place = script_word(replace_all(folder.string(), build.parent.string(), kWork));
  for (const Mode* earlier : earlier_modes(builder, known))
    text += fmt::format("  (cd {} && {}) </dev/null >/dev/null 2>&1\n", place,
                        run_line(builder, known, *earlier));
  for (const OutputRule& rule : known.mode().run.outputs) {
    // What a glob matches may be an input, so it only gets a time by which `keep` passes over it.
    if (!is_stream(rule.file))
      text += fmt::format("  (cd {} && match {} && {} -- \"${{found[@]}}\") 2>/dev/null\n", place,
                          shell_quote(rule.file), is_glob(rule.file) ? "touch -d @0" : "rm -f");
  }
  text += fmt::format("  (cd {} && {}) </dev/null >\"$2/stdout\" {}\n  local status=$?\n", place,
                      run_line(builder, known, known.mode()),
                      known.mode().run.merge_stderr ? "2>&1" : "2>\"$2/stderr\"");
  for (const OutputFile& file : known.expected.first.outputs.files)
    text += output_lines(builder, known, place, file.name);
  return text + "  return $status\n}\n";
}

}  // namespace

std::string interesting_script(const ProbeBuilder& builder, const ReproducedFault& known,
                               const ScriptParts& parts) {
  std::string text = std::string(kOpening) + "cd \"$scratch\" || exit\n";
  text += "if [[ -d $here/modules ]]; then cp \"$here\"/modules/* .; fi\n";
  text += env_functions(builder, known) + "\n";
  if (parts.needs_build) text += "cp -a \"$here/build\" \"$work\" || exit\n";
  text += compile_line(builder, parts.compile_reference, "reference", "reference") + " || exit 1\n";
  text += compile_line(builder, parts.compile_candidate, "candidate", "candidate");
  if (parts.object.empty()) {
    text += " 2>errors && exit 1\n";
    for (const std::string& error : known.fault.errors)
      text += fmt::format("grep -qF -- {} errors && exit 0\n", shell_quote(error));
    return text + (known.fault.errors.empty() ? "exit 0\n" : "exit 1\n");
  }
  text += " || exit 1\n" + std::string(kFileFunctions) + run_function(builder, known, parts) +
          agree_function(known);
  const int right = known.mode().check.expect.exits.front().status;
  text +=
      fmt::format("\nrun reference first\n(($? == {})) || exit 1\nrun candidate third\n", right);
  constexpr int kTimedOut = 124;  // the status of timeout(1)
  const int status = known.first_wrong_run().exit_status.value_or(kTimedOut);
  text += fmt::format("(($? == {})) || exit 1\n", status);
  if (status == right) text += "agree first third\n(($? == 1)) || exit 1\n";
  text += fmt::format(
      "\n# A second run rules out many programs that print garbage.\n"
      "run reference second\n(($? == {})) && agree first second || exit 1\n",
      right);
  if (parts.compile_sanitized.empty()) return text;
  // The sanitizers end it with a status that no rule expects.
  text +=
      "\nexport ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=1:exitcode=213 "
      "UBSAN_OPTIONS=exitcode=213\n" +
      compile_line(builder, parts.compile_sanitized, "reference", "sanitized") + " || exit 1\n";
  return text + fmt::format("{}\n(($? == {})){} || exit 1\n", kSanitizedRun, right,
                            parts.sanitized_must_agree ? " && agree first fourth" : "");
}

}  // namespace assay::bisect
