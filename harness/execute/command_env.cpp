#include "execute/command_env.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "base/text.h"
#include "model/provenance.h"
#include "os/checksum.h"
#include "os/host.h"

namespace assay {
namespace {

Environment base_environment(const Variant& variant, const CommandFolders& folders = {}) {
  Environment env = caller_environment();
  env["LC_ALL"] = "C";
  env[kProjectVariable] = folders.project.string();
  env["ASSAY_VARIANT"] = variant.rule_name();
  env["ASSAY_INPUTS"] = folders.inputs.string();
  if (!folders.temporary.empty()) env["TMPDIR"] = folders.temporary.string();
  env.try_emplace("TMPDIR", "/tmp");
  return with_level(std::move(env), variant.variables);
}

std::set<std::string> names_set_by(const Variant& variant,
                                   const std::vector<EnvironmentLevel>& levels) {
  std::set<std::string> names;
  const auto add = [&](const EnvironmentLevel& level) {
    for (const Assignment& assignment : level) names.insert(assignment.name);
  };
  add(variant.variables);
  add(variant.env);
  std::ranges::for_each(levels, add);
  return names;
}

bool is_locale_variable(const std::string& name) {
  return name == "LANG" || name.starts_with("LC_");
}

// LC_ALL=C would beat any locale that an `env` asks for, and so would some of the caller's.
Overrides locale_overrides(const std::set<std::string>& assigned) {
  if (std::ranges::none_of(assigned, is_locale_variable)) return {{"LC_ALL", "C"}};
  Overrides overrides = {{"LC_ALL", std::nullopt}};
  for (const auto& [name, value] : caller_environment()) {
    if (is_locale_variable(name)) overrides[name] = std::nullopt;
  }
  for (const std::string& name : assigned) overrides.erase(name);
  return overrides;
}

// A cache knows a compiler only by its driver, which need not change when the compiler does.
Overrides cache_overrides(const Variant& variant, const std::filesystem::path& parent) {
  if (!variant.cache) {
    return {{"CCACHE_DISABLE", "1"},
            {"CCACHE_NODISABLE", std::nullopt},
            {"SCCACHE_RECACHE", "1"},
            {"BUILDCACHE_DISABLE", "true"}};
  }
  const std::string own =
      "assay-" + checksum_of(variant.name + '\0' + describe_environment(variant, {}));
  // The last two give hits although every run builds in a new folder. buildcache has no namespaces.
  return {{"CCACHE_NAMESPACE", own},
          {"SCCACHE_C_CUSTOM_CACHE_BUSTER", own},
          {"BUILDCACHE_DISABLE", "true"},
          {"CCACHE_BASEDIR", parent.string()},
          {"CCACHE_NOHASHDIR", "1"}};
}

Environment with_overrides(Environment env, const Overrides& overrides) {
  for (const auto& [name, value] : overrides) {
    if (value) {
      env[name] = *value;
    } else {
      env.erase(name);
    }
  }
  return env;
}

// Calls `take` with each variable of the caller that the levels use, or the scripts after them.
void for_each_from_caller(const std::vector<EnvironmentLevel>& levels,
                          const std::vector<std::string>& scripts,
                          const std::function<void(const Environment::value_type&)>& take) {
  std::set<std::string> set_here = {kProjectVariable, "ASSAY_VARIANT", "ASSAY_INPUTS", "TMPDIR"};
  const auto look_in = [&](const std::string& text) {
    for (const std::string& name : expand_variables(text, {}).used) {
      const auto variable = caller_environment().find(name);
      if (!set_here.contains(name) && variable != caller_environment().end()) take(*variable);
    }
  };
  for (const EnvironmentLevel& level : levels) {
    for (const Assignment& assignment : level) look_in(assignment.value);
    for (const Assignment& assignment : level) set_here.insert(assignment.name);
  }
  set_here.insert("PWD");
  for (const auto& variable : caller_environment()) {
    const auto names_it = [&](auto& script) { return names_variable(script, variable.first); };
    if (!set_here.contains(variable.first) && std::ranges::any_of(scripts, names_it))
      take(variable);
  }
}

std::vector<EnvironmentLevel> all_levels_of(const Variant& variant, const Mode& mode) {
  std::vector<EnvironmentLevel> levels = {variant.variables, variant.env};
  std::ranges::copy(levels_of(mode.build, mode.run), std::back_inserter(levels));
  return levels;
}

// A variable that extends itself, as in `PATH: /opt/bin:$PATH`, may well start out unset.
std::vector<std::string> unset_in(const Assignment& assignment, const Environment& above) {
  std::vector<std::string> unset = expand_variables(assignment.value, above).unset;
  std::erase(unset, assignment.name);
  return unset;
}

std::string unset_message(const Assignment& assignment, const std::string& name) {
  return fmt::format(
      "{0} uses ${1}, which is not set at the level above; set it, or write ${{{1}:-}} to allow "
      "that",
      assignment.name, name);
}

bool variants_differ_on(const std::string& name, const std::vector<Environment>& variants) {
  std::set<std::optional<std::string>> values;
  for (const Environment& env : variants)
    values.insert(env.contains(name) ? std::optional(env.at(name)) : std::nullopt);
  return values.size() > 1;
}

void check_assignment(const Assignment& assignment, const std::vector<Environment>& variants,
                      Mistakes& mistakes) {
  for (const std::string& name : unset_in(assignment, variants.front())) {
    if (!variants_differ_on(name, variants))
      mistakes.add(assignment.where, unset_message(assignment, name));
  }
  // With each variant's own values, since a fallback that is not taken uses nothing.
  const auto uses_itself = [&](const Environment& above) {
    return std::ranges::count(expand_variables(assignment.value, above).used, assignment.name) > 0;
  };
  if (variants_differ_on(assignment.name, variants) &&
      std::ranges::none_of(variants, uses_itself)) {
    mistakes.add(assignment.where,
                 fmt::format("this replaces {0}, on which the variants differ, and so would make "
                             "them alike; to add to it, write {0}: ${0} …",
                             assignment.name));
  }
}

// A case's variables are the lowest level, so an `env` would otherwise win without a word.
void check_case_variables(const Mode& mode, Mistakes& mistakes) {
  const Environment of_case = with_level({}, mode.run.variables);
  for (const auto* levels : {&mode.build.env, &mode.run.env}) {
    for (const EnvironmentLevel& level : *levels) {
      for (const Assignment& one : level) {
        if (!of_case.contains(one.name) || names_variable(one.value, one.name)) continue;
        mistakes.add(one.where,
                     fmt::format("this replaces {0}, which 'each' sets, and so would make the "
                                 "cases alike; for a default, write {0}: ${{{0}:-…}}",
                                 one.name));
      }
    }
  }
}

// The lines of one level do not see each other. So with ROOT beside CC: $ROOT/cc, both sides would
// get the caller's compiler.
void check_siblings(const EnvironmentLevel& level, const Environment& above,
                    const std::vector<Environment>& of_variants, Mistakes& mistakes) {
  const auto value_in = [](const Environment& env, const std::string& name) {
    return env.contains(name) ? std::optional(env.at(name)) : std::nullopt;
  };
  for (const Assignment& assignment : level) {
    const Expansion expansion = expand_variables(assignment.value, above);
    for (const std::string& name : expansion.used) {
      const auto sibling = std::ranges::find(level, name, &Assignment::name);
      if (sibling == level.end() || value_in(above, name) != value_in(caller_environment(), name))
        continue;
      const Expansion own = expand_variables(sibling->value, above);
      // One that extends itself is harmless, unless that is what tells the variants apart.
      const bool is_lost = name != assignment.name && variants_differ_on(name, of_variants) &&
                           !variants_differ_on(assignment.name, of_variants);
      if ((std::ranges::count(own.used, name) > 0 && !is_lost) ||
          own.text == value_in(above, name) || std::ranges::count(expansion.unset, name) > 0)
        continue;
      mistakes.add(
          assignment.where,
          fmt::format(
              "{0} uses ${1}, but the {1} that is set beside it is not visible here, so this would "
              "take the caller's; write the value out, or set {1} at a level above",
              assignment.name, name));
    }
  }
}

}  // namespace

std::vector<EnvironmentLevel> levels_of(const BuildSpec& build) {
  std::vector<EnvironmentLevel> levels = {build.variables};
  levels.insert(levels.end(), build.env.begin(), build.env.end());
  return levels;
}

std::vector<EnvironmentLevel> levels_of(const BuildSpec& build, const RunSpec& run) {
  std::vector<EnvironmentLevel> levels = levels_of(build);
  levels.front() = run.variables;
  levels.insert(levels.end(), run.env.begin(), run.env.end());
  return levels;
}

void check_environment(const Variant& variant, const std::vector<Environment>& of_variants,
                       Mistakes& mistakes) {
  check_siblings(variant.env, base_environment(variant), of_variants, mistakes);
}

Environment variant_environment(const Variant& variant, const CommandFolders& folders) {
  return with_overrides(with_level(base_environment(variant, folders), variant.env),
                        locale_overrides(names_set_by(variant, {})));
}

Overrides overrides_for(const Variant& variant, const std::vector<EnvironmentLevel>& levels,
                        const std::filesystem::path& parent) {
  const std::set<std::string> assigned = names_set_by(variant, levels);
  Overrides overrides = cache_overrides(variant, parent);
  if (assigned.contains("CCACHE_BASEDIR")) overrides.erase("CCACHE_BASEDIR");
  if (assigned.contains("CCACHE_HASHDIR")) overrides.erase("CCACHE_NOHASHDIR");
  overrides.merge(locale_overrides(assigned));
  return overrides;
}

Environment command_environment(const Variant& variant, const std::vector<EnvironmentLevel>& levels,
                                const CommandFolders& folders,
                                const std::filesystem::path& parent) {
  Environment env = with_level(base_environment(variant, folders), variant.env);
  for (const EnvironmentLevel& level : levels) env = with_level(std::move(env), level);
  return with_overrides(std::move(env), overrides_for(variant, levels, parent));
}

Environment taken_from_caller(const Variant& variant, const Benchmark& benchmark) {
  Environment taken;
  for (const Mode& mode : benchmark.modes) {
    std::vector<std::string> scripts = {mode.run.command.script};
    for (const auto& command : {mode.build.command, variant.launcher,
                                benchmark.prepare ? benchmark.prepare->command : std::nullopt}) {
      if (command) scripts.push_back(command->script);
    }
    for_each_from_caller(all_levels_of(variant, mode), scripts,
                         [&](const auto& variable) { taken.insert(variable); });
  }
  return taken;
}

std::optional<std::string> unset_in_variant(const Project& project, const Variant& variant) {
  const Environment above = base_environment(variant, {project.root});
  for (const Assignment& assignment : variant.env) {
    const std::vector<std::string> unset = unset_in(assignment, above);
    if (!unset.empty())
      return to_string(assignment.where) + ": " + unset_message(assignment, unset.front());
  }
  return std::nullopt;
}

void check_environment(const Mode& mode, const std::vector<Environment>& of_variants,
                       Mistakes& mistakes) {
  if (of_variants.empty()) return;
  check_case_variables(mode, mistakes);
  std::vector<Environment> variants = of_variants;
  for (const EnvironmentLevel& level : levels_of(mode.build, mode.run)) {
    for (const Assignment& assignment : level) check_assignment(assignment, variants, mistakes);
    check_siblings(level, variants.front(), {}, mistakes);
    for (Environment& env : variants) env = with_level(std::move(env), level);
  }
}

std::string describe_environment(const Variant& variant, const Mode& mode) {
  const std::vector<EnvironmentLevel> levels = all_levels_of(variant, mode);
  std::vector<std::string> lines;
  for (const EnvironmentLevel& level : levels) {
    for (const Assignment& assignment : level)
      lines.push_back(assignment.name + "=" + shell_quote(assignment.value));
  }
  std::string from_caller;
  for_each_from_caller(levels, {}, [&](const auto& variable) {
    from_caller += variable.first + "=" + variable.second + "\n";
  });
  if (!from_caller.empty())
    lines.push_back("(the caller's values: " + checksum_of(from_caller).substr(0, 8) + ")");
  return lines.empty() ? kNotSet : join(lines, " ");
}

}  // namespace assay
