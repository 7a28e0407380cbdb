#include "lab/toolchain_use.h"

#include <algorithm>
#include <array>
#include <functional>

#include "base/text.h"
#include "execute/command_env.h"

namespace assay {
namespace {

struct Language {
  std::string_view compilers;  // each of these lists has blanks around its words
  std::string_view flags;
  std::string_view endings;  // in lower case
};

constexpr std::array kLanguages = {
    Language{" CC ", " CFLAGS CPPFLAGS ", " .c .i "},
    Language{" CXX ", " CXXFLAGS CPPFLAGS ", " .cc .cpp .cxx .c++ .cp .cppm .ixx .ii "},
    Language{" FC F77 F90 ", " FFLAGS FCFLAGS F77FLAGS F90FLAGS ",
             " .f .for .ftn .fpp .f77 .f90 .f95 .f03 .f08 "},
    Language{" NVCC CUDACXX ", " NVCCFLAGS NVCC_FLAGS NVFLAGS CUDAFLAGS CUFLAGS ", " .cu "}};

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
                                         SourceEndings& known) {
  std::set<std::string> endings = known.of(build.folder);
  if (build.inputs->in_use) endings.merge(known.of(build.inputs->folder()));
  for (const auto& linked : build.shared) endings.merge(known.of(linked->folder()));

  std::erase_if(variables, [&](const std::string& name) {
    bool is_for_a_language = false;
    for (const Language& language : kLanguages) {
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

// CMake and configure try the flags out before the project has had its chance to drop them.
bool tries_flags_out(const Build& build) {
  return std::ranges::any_of(TreeState(build.parent).entries(), [](const TreeEntry& entry) {
    return entry.name.ends_with("/CMakeCache.txt") || entry.name.ends_with("/config.status");
  });
}

std::string spoiled_value(const std::string& name, bool is_tried_out) {
  if (names_a_compiler(name)) return "/assay/spoiled";
  const auto has_it = [&](const Language& language) { return lists(language.flags, name); };
  if (std::ranges::any_of(kLanguages, has_it) && is_tried_out)
    return "-fstack-protector-all -fpatchable-function-entry=3";
  // Some compilers only warn of a flag that they don't know, but none of a missing file.
  return "--assay-spoiled /assay/spoiled.c";
}

}  // namespace

std::set<std::string> SourceEndings::of(const fs::path& folder) {
  const std::lock_guard lock(mutex_);
  const auto [endings, is_new] = known_.try_emplace(folder);
  if (!is_new) return endings->second;
  const TreeState state(folder);
  for (const TreeEntry& entry : state.entries()) {
    // CMake tries the compiler of each language out on a source of its own.
    if (contains(entry.name, "CMakeFiles/")) continue;
    const std::string ending = (entry.name.empty() ? folder : fs::path(entry.name)).extension();
    const std::string word = ending == ".C" ? ".cpp" : lower_case(ending);
    if (std::ranges::any_of(kLanguages, [&](auto& one) { return lists(one.endings, word); }))
      endings->second.insert(word);
  }
  return endings->second;
}

std::vector<std::string> variables_to_probe(const Variant& reference, const Build& candidate,
                                            bool has_same_executables, SourceEndings& endings) {
  const auto is_named = [&](const std::string& name) {
    return names_a_compiler(name) && candidate.spec.command &&
           names_variable(to_string(*candidate.spec.command), name);
  };
  std::vector<std::string> names =
      differing_variables(reference, candidate.variant, candidate.spec);
  if (names.empty() || (!has_same_executables && (std::ranges::none_of(names, names_a_compiler) ||
                                                  std::ranges::all_of(names, names_a_compiler) ||
                                                  std::ranges::any_of(names, is_named))))
    return {};
  names = with_sources_in(candidate, std::move(names), endings);
  if (!has_same_executables || std::ranges::any_of(names, names_a_compiler))
    std::erase_if(names, std::not_fn(names_a_compiler));
  return names;
}

void spoil(const std::vector<std::string>& variables, const Build& made, Variant& variant,
           BuildSpec& spec) {
  const bool is_tried_out = tries_flags_out(made);
  EnvironmentLevel spoiled;
  for (const std::string& name : variables)
    spoiled.push_back({name, spoiled_value(name, is_tried_out)});
  for (EnvironmentLevel* level : {&variant.variables, &variant.env})
    level->insert(level->end(), spoiled.begin(), spoiled.end());
  spec.env.push_back(spoiled);
  variant.cache = false;
}

}  // namespace assay
