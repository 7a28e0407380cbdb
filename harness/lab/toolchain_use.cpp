#include "lab/toolchain_use.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/text.h"
#include "execute/command_env.h"
#include "os/compiled_files.h"

namespace assay {
namespace {

struct LanguageVariables {
  std::string_view compilers;  // each of these lists has blanks around its words
  std::string_view flags;
  std::string_view endings;  // in lower case
};

constexpr std::array kLanguages = {
    LanguageVariables{" CC ", " CFLAGS CPPFLAGS ", " .c .i "},
    LanguageVariables{" CXX ", " CXXFLAGS CPPFLAGS ", " .cc .cpp .cxx .c++ .cp .cppm .ixx .ii "},
    LanguageVariables{" FC F77 F90 ", " FFLAGS FCFLAGS F77FLAGS F90FLAGS ",
                      " .f .for .ftn .fpp .f77 .f90 .f95 .f03 .f08 "},
    LanguageVariables{" NVCC CUDACXX ", " NVCCFLAGS NVCC_FLAGS NVFLAGS CUDAFLAGS CUFLAGS ",
                      " .cu "}};

bool lists(std::string_view list, const std::string& word) {
  return contains(list, " " + word + " ");
}

std::vector<std::string> differing_variables(const Variant& one, const Variant& other,
                                             const BuildSpec& spec) {
  const std::vector<EnvironmentLevel> levels = levels_of(spec);
  const Environment first = command_environment(one, levels, {}, {});
  const Environment second = command_environment(other, levels, {}, {});
  std::vector<std::pair<std::string, std::string>> differing;
  std::ranges::set_symmetric_difference(first, second, std::back_inserter(differing));
  std::set<std::string> names;
  for (const auto& [name, value] : differing) {
    if (name.ends_with("FLAGS") || names_a_compiler(name)) names.insert(name);
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> with_sources_in(const Build& build, std::vector<std::string> variables,
                                         BuildSurvey& survey) {
  std::set<std::string> endings = survey.endings_in(build.folder);
  if (build.inputs->in_use) endings.merge(survey.endings_in(build.inputs->folder()));
  for (const auto& linked : build.shared) endings.merge(survey.endings_in(linked->folder()));

  std::erase_if(variables, [&](const std::string& name) {
    bool is_for_a_language = false;
    for (const LanguageVariables& language : kLanguages) {
      if (!lists(language.compilers, name) && !lists(language.flags, name)) continue;
      if (std::ranges::any_of(endings,
                              [&](auto& ending) { return lists(language.endings, ending); }))
        return false;
      is_for_a_language = true;
    }
    return is_for_a_language;
  });
  return variables;
}

std::vector<std::string> compilers_or_else_flags(std::vector<std::string> names) {
  if (std::ranges::any_of(names, names_a_compiler))
    std::erase_if(names, std::not_fn(names_a_compiler));
  return names;
}

// Whether the command has a compiler as its program, or flags as its arguments, as `$CC $CFLAGS
// p.c` does. `make CC="$CC"` only hands one to a build that may ignore it, and `$CC -v` compiles
// nothing.
bool uses_directly(const std::string& command, const std::string& name) {
  const std::string variable = fmt::format(R"(\$({0}\b|\{{{0}\}}))", name);
  if (!names_a_compiler(name))
    return RE2::PartialMatch(command, R"(\s)" + variable) && !contains(command, name + "=");
  return RE2::PartialMatch(command, R"((^|[\n;&|(!])\s*"?)" + variable + R"("?\s[^\n;&|>]*[.$*])");
}

}  // namespace

bool names_a_compiler(const std::string& name) {
  return std::ranges::any_of(kLanguages, [&](auto& one) { return lists(one.compilers, name); });
}

bool names_language_flags(const std::string& name) {
  return std::ranges::any_of(kLanguages, [&](auto& one) { return lists(one.flags, name); });
}

std::set<std::string> BuildSurvey::endings_in(const fs::path& folder) {
  const std::lock_guard lock(mutex_);
  const auto [endings, is_new] = endings_.try_emplace(folder);
  if (!is_new) return endings->second;
  const TreeState state(folder);
  for (const TreeEntry& entry : state.entries()) {
    if (is_in_build_system_folder(entry.name)) continue;
    const std::string ending = (entry.name.empty() ? folder : fs::path(entry.name)).extension();
    const std::string word = ending == ".C" ? ".cpp" : lower_case(ending);
    if (std::ranges::any_of(kLanguages, [&](auto& one) { return lists(one.endings, word); }))
      endings->second.insert(word);
  }
  return endings->second;
}

bool BuildSurvey::tries_flags_out(const Build& build) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = tries_flags_out_.try_emplace(build.parent);
  if (!is_new) return entry->second;
  return entry->second = std::ranges::any_of(TreeState(build.parent).entries(), [](auto& file) {
           return file.name.ends_with("/CMakeCache.txt") || file.name.ends_with("/config.status");
         });
}

ToolchainProbe toolchain_probe(const Variant& reference, const Build& candidate,
                               bool has_same_executables, BuildSurvey& survey) {
  const std::string command = to_string(candidate.spec.command.value_or(Command()));
  const auto is_used = [&](const std::string& name) { return uses_directly(command, name); };
  const std::vector<std::string> differing =
      differing_variables(reference, candidate.variant, candidate.spec);
  // Only equal executables speak against a variable that the command itself uses.
  const bool are_equal = has_same_executables && !candidate.executables.empty();
  if (differing.empty() ||
      (!are_equal && std::ranges::any_of(compilers_or_else_flags(differing), is_used)))
    return {};

  ToolchainProbe probe = {.needed = with_sources_in(candidate, differing, survey)};
  if (probe.needed.empty()) return {};
  const bool are_compilers = std::ranges::any_of(probe.needed, names_a_compiler);
  // Also those of other languages, since `$CXX p.c` is a use too.
  std::ranges::copy_if(differing, std::back_inserter(probe.variables),
                       [&](auto& name) { return names_a_compiler(name) == are_compilers; });
  probe.flags_may_hide_it = are_compilers && probe.variables != differing;
  probe.is_configured = survey.tries_flags_out(candidate);
  probe.breaks_build = are_compilers || !probe.is_configured;
  if (are_equal) return probe;
  const bool is_worth_it = (has_same_executables || probe.breaks_build) &&
                           std::ranges::none_of(probe.variables, is_used);
  return is_worth_it ? probe : ToolchainProbe();
}

Warning unused_toolchain_doubt(const ToolchainProbe& probe, const std::string& reference,
                               const std::string& candidate) {
  std::string advice = "pass it on in 'build', as in: make";
  for (const std::string& name : probe.needed) advice += fmt::format(" {0}=\"${0}\"", name);
  if (probe.is_configured) advice = "let 'build' configure it afresh";
  return {WarningKind::kUnusedToolchain,
          fmt::format("{} and {} differ in ${}, which the build ignores; have the build's files "
                      "use that, and {}",
                      reference, candidate, join(compilers_or_else_flags(probe.needed), " and $"),
                      advice)};
}

}  // namespace assay
