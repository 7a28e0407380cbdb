#include "bisect/bundle/drafter.h"

#include "base/text.h"
#include "os/host.h"

namespace assay::bisect {
namespace {

Words with_source(const SourceForm& form, size_t side, const Words& command) {
  return command + Words{"-c"} + form.language + Words{form.files[side]};
}

// The reference's command with `more` flags. It drops -w, which would silence the guards'
// -Werror=NAME, and a plain -Werror, which may fail on preprocessed text.
Words reference_command(const SourceForm& form, const Words& more) {
  Words words = form.compile[0];
  std::erase_if(words, [](auto& word) {
    return word == "-w" || word == "--no-warnings" || word == "-Werror";
  });
  return with_source(form, 0, words + more);
}

// The warnings that point to undefined behaviour.
Words warnings_of(CompilerFamily family) {
  const Words common = {"uninitialized",
                        "return-type",
                        "format",
                        "array-bounds",
                        "sequence-point",
                        "strict-aliasing",
                        "implicit-function-declaration",
                        "implicit-int",
                        "int-conversion",
                        "incompatible-pointer-types",
                        "int-to-pointer-cast",
                        "pointer-to-int-cast"};
  return common +
         (family == CompilerFamily::kGcc
              ? Words{"maybe-uninitialized", "return-local-addr", "builtin-declaration-mismatch"}
              : Words{"sometimes-uninitialized", "return-stack-address",
                      "incompatible-library-redeclaration"});
}

}  // namespace

bool Drafter::shows_fault_in(const SourceForm& form) {
  const bool is_run = known_.fault.kind != FaultKind::kBuild;
  for (size_t side = 0; side < form.files.size(); ++side)
    write_file(draft_ / form.files[side], form.texts[side]);
  Words candidate = form.compile[1];
  if (is_run) std::erase(candidate, "-Werror");
  parts_.needs_build = form.needs_build;
  parts_.compile_reference = reference_command(form, {});
  parts_.compile_candidate = with_source(form, 1, candidate);
  if (!passes()) {
    for (const std::string& file : form.files) remove_tree(draft_ / file);
    return false;
  }
  const CompilerFamily family = family_of(prober_, known_.reference, unit_.reference);
  if (family != CompilerFamily::kGcc && family != CompilerFamily::kLlvm) return true;
  if (!is_fortran(unit_.name)) add_warnings(form, family);
  if (is_run) add_sanitizers(form);
  return true;
}

// Makes errors of the warnings that the source does not raise. A first try only turns them on, to
// see which those are.
void Drafter::add_warnings(const SourceForm& form, CompilerFamily family) {
  const ScriptParts before = parts_;
  Words flags;
  for (const std::string& name : warnings_of(family)) flags.push_back("-W" + name);
  parts_.compile_reference = reference_command(form, flags);
  passes();
  for (const std::string& name : warnings_of(family)) {
    if (!contains(last_output_, "[-W" + name) &&
        !contains(last_output_, "-W" + name + "' is valid for"))
      parts_.warnings.push_back("-Werror=" + name);
  }
  parts_.compile_reference = reference_command(form, parts_.warnings);
  keep_if_it_passes(before);
}

// Neither sanitizer sees an uninitialized read, but filling all variables with a pattern changes
// the result of one. So the sanitized run must also agree with the reference, if it does so now.
void Drafter::add_sanitizers(const SourceForm& form) {
  const ScriptParts before = parts_;
  const Words sanitizers = {"-fsanitize=address,undefined", "-fno-sanitize-recover=all"};
  const Words more = known_flags(prober_, known_.reference, unit_.reference,
                                 {"-ftrivial-auto-var-init=pattern", "-O0", "-w"});
  for (const bool must_agree : {true, false}) {
    parts_.compile_sanitized = reference_command(form, sanitizers + more);
    parts_.link_sanitized = unit_.reference.compiler + sanitizers;
    parts_.sanitized_must_agree = must_agree;
    if (keep_if_it_passes(before)) return;
  }
}

void Drafter::write_script() const {
  const fs::path script = draft_ / kBundleScript;
  write_file(script, interesting_script(prober_.builder(), known_, parts_));
  fs::permissions(script, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

bool Drafter::passes() {
  write_script();
  ToolResult tried = prober_.builder().run_tool({"bash", kBundleScript}, caller_environment(),
                                                draft_, known_.mode().build.limits.timeout);
  last_output_ = std::move(tried.output);
  return tried.succeeded;
}

bool Drafter::keep_if_it_passes(const ScriptParts& before) {
  if (passes()) return true;
  parts_ = before;
  write_script();
  return false;
}

}  // namespace assay::bisect
