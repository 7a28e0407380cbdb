#include "execute/command_env.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "model/provenance.h"
#include "os/checksum.h"
#include "os/host.h"

namespace assay {
namespace {

Environment base_environment(const Project& project, const Variant& variant,
                             const std::filesystem::path& inputs) {
  Environment env = caller_environment();
  env["LC_ALL"] = "C";
  env["ASSAY_PROJECT"] = project.root.string();
  env["ASSAY_VARIANT"] = variant.rule_name();
  env["ASSAY_INPUTS"] = inputs.string();
  return with_level(std::move(env), variant.variables);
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
  check_siblings(variant.env, base_environment({}, variant, {}), of_variants, mistakes);
}

Environment variant_environment(const Project& project, const Variant& variant,
                                const std::filesystem::path& inputs) {
  return with_level(base_environment(project, variant, inputs), variant.env);
}

Environment command_environment(const Project& project, const Variant& variant,
                                const std::vector<EnvironmentLevel>& levels,
                                const std::filesystem::path& inputs) {
  Environment env = variant_environment(project, variant, inputs);
  for (const EnvironmentLevel& level : levels) env = with_level(std::move(env), level);
  return env;
}

std::optional<std::string> unset_in_variant(const Project& project, const Variant& variant) {
  const Environment above = base_environment(project, variant, {});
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
  std::vector<Environment> variants = of_variants;
  for (const EnvironmentLevel& level : levels_of(mode.build, mode.run)) {
    for (const Assignment& assignment : level) check_assignment(assignment, variants, mistakes);
    check_siblings(level, variants.front(), {}, mistakes);
    for (Environment& env : variants) env = with_level(std::move(env), level);
  }
}

std::string describe_environment(const Variant& variant, const Mode& mode) {
  std::vector<EnvironmentLevel> levels = {variant.variables, variant.env};
  std::ranges::copy(levels_of(mode.build, mode.run), std::back_inserter(levels));
  std::vector<std::string> lines;
  std::set<std::string> set_here = {"ASSAY_PROJECT", "ASSAY_VARIANT", "ASSAY_INPUTS"};
  std::string from_caller;
  for (const EnvironmentLevel& level : levels) {
    for (const Assignment& assignment : level) {
      lines.push_back(assignment.name + "=" + shell_quote(assignment.value));
      for (const std::string& name : expand_variables(assignment.value, {}).used) {
        const auto value = caller_environment().find(name);
        if (!set_here.contains(name) && value != caller_environment().end())
          from_caller += name + "=" + value->second + "\n";
      }
    }
    for (const Assignment& assignment : level) set_here.insert(assignment.name);
  }
  if (!from_caller.empty())
    lines.push_back("(the caller's values: " + checksum_of(from_caller).substr(0, 8) + ")");
  return lines.empty() ? kNotSet : join(lines, " ");
}

}  // namespace assay
