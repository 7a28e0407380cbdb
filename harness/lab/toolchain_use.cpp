#include "lab/toolchain_use.h"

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

bool names_a_compiler(const std::string& name) {
  return std::ranges::any_of(kLanguages, [&](auto& one) { return lists(one.compilers, name); });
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

std::string spoiled_value(const std::string& name, bool breaks_build) {
  if (names_a_compiler(name)) return "/assay/spoiled";
  const auto has_it = [&](const LanguageVariables& language) {
    return lists(language.flags, name);
  };
  if (std::ranges::any_of(kLanguages, has_it) && !breaks_build)
    return "-fstack-protector-all -fpatchable-function-entry=3";
  // Some compilers only warn of a flag that they don't know, but none of a missing file.
  return "--assay-spoiled /assay/spoiled.c";
}

}  // namespace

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
  const auto is_named = [&](const std::string& name) { return names_variable(command, name); };
  const auto keep_compilers_if_any = [](std::vector<std::string> names) {
    if (std::ranges::any_of(names, names_a_compiler))
      std::erase_if(names, std::not_fn(names_a_compiler));
    return names;
  };
  const std::vector<std::string> differing =
      differing_variables(reference, candidate.variant, candidate.spec);
  // Only equal executables speak against a variable that the command names.
  const bool are_equal = has_same_executables && !candidate.executables.empty();
  if (differing.empty() ||
      (!are_equal && std::ranges::any_of(keep_compilers_if_any(differing), is_named)))
    return {};

  ToolchainProbe probe = {keep_compilers_if_any(with_sources_in(candidate, differing, survey))};
  if (probe.variables.empty()) return {};
  const bool are_compilers = names_a_compiler(probe.variables.front());
  probe.flags_may_hide_it = are_compilers && !std::ranges::all_of(differing, names_a_compiler);
  probe.breaks_build = are_compilers || !survey.tries_flags_out(candidate);
  const bool is_worth_it = has_same_executables ||
                           (probe.breaks_build && std::ranges::none_of(probe.variables, is_named));
  return is_worth_it ? probe : ToolchainProbe();
}

void spoil(const ToolchainProbe& probe, Variant& variant, BuildSpec& spec) {
  EnvironmentLevel spoiled;
  for (const std::string& name : probe.variables)
    spoiled.push_back({name, spoiled_value(name, probe.breaks_build)});
  for (EnvironmentLevel* level : {&variant.variables, &variant.env})
    level->insert(level->end(), spoiled.begin(), spoiled.end());
  spec.env.push_back(spoiled);
  variant.cache = false;
}

}  // namespace assay
