#include "bisect/probe/builder.h"

#include <algorithm>

#include "base/text.h"
#include "execute/command_env.h"
#include "os/host.h"

namespace assay::bisect {
namespace {

fs::path config_folder_of(const fs::path& work) { return work.string() + ".config"; }

// The last word before the flags, so gcc of "ccache gcc -m32". Some builds go by that name.
fs::path program_name(const Words& compiler) {
  const auto flag = std::find_if(compiler.begin() + 1, compiler.end(),
                                 [](const std::string& word) { return word.starts_with('-'); });
  return replace_all(fs::path(*(flag - 1)).filename().string(), " ", "_");
}

Words for_host_compiler(const Words& flags) {
  Words wrapped;
  for (const std::string& flag : flags) wrapped = wrapped + Words{"-Xcompiler", flag};
  return wrapped;
}

}  // namespace

ProbeBuilder::ProbeBuilder(Bench& bench)
    : bench_(bench),
      secrets_(plan().secrets_of(benchmark())),
      links_(bench.lab().new_temporary_folder()),
      temporary_(bench.lab().new_temporary_folder()) {}

CommandFolders ProbeBuilder::folders_of(const Variant& variant) const {
  return {bench_.lab().sources().project_at(variant.revision), bench_.inputs(variant)->folder(),
          temporary_->path()};
}

Recipe ProbeBuilder::recipe_of(const Side& side, const std::string& revision) const {
  Variant variant = side.variant;
  variant.revision = revision;
  variant.cache = false;  // which would answer with an object of another probe
  return {&side, variant, variant_environment(variant, folders_of(variant))};
}

// Makes the variant give `env`. It sets only the variables that the variant set before, and those
// that now have another value. So the lab still gives each build its own $TMPDIR, and the locale
// that the rule asks for.
Variant ProbeBuilder::with_environment(Variant variant, const Environment& env) const {
  Environment usual = variant_environment(variant, folders_of(variant));
  for (const EnvironmentLevel& level :
       {std::exchange(variant.variables, {}), std::exchange(variant.env, {})}) {
    for (const Assignment& assignment : level) usual.erase(assignment.name);
  }
  for (const auto& [name, value] : env) {
    if (usual.contains(name) && usual.at(name) == value) continue;
    variant.env.push_back(
        {name, replace_all(literal_value(value), temporary_->path().native(), "${TMPDIR}")});
  }
  return variant;
}

Environment ProbeBuilder::build_environment(const Recipe& recipe, const Mode& mode) const {
  return command_environment(with_environment(recipe.variant, recipe.env), levels_of(mode.build),
                             folders_of(recipe.variant), {});
}

CompilerFamily ProbeBuilder::family_of(const Words& compiler, const Environment& env) {
  const std::lock_guard lock(mutex_);
  const std::pair key(compiler, env.contains("PATH") ? env.at("PATH") : "");
  if (!families_.contains(key)) families_[key] = ask_family(compiler, env);
  return families_[key];
}

void ProbeBuilder::install_wrapper(const Recipe& recipe, const fs::path& work, Environment& env) {
  const fs::path program = support_folder() / "assay-compiler-wrapper";
  if (!fs::exists(program)) fail("{} is missing; build or install assay again", program.string());
  Words variables;
  for (const auto& [name, value] : recipe.env) {
    if (is_compiler_variable(name)) variables.push_back(name + "=" + value);
  }
  for (const auto& [name, value] : recipe.env) {
    if (!is_compiler_variable(name) || trim(value).empty()) continue;
    WrapperConfig config = {.work = work,
                            .store = recipe.store,
                            .reuse = recipe.reuse,
                            .compiler = compiler_words(value),
                            .extra = recipe.extra,
                            .variables = variables};
    if (!recipe.store.empty() || !recipe.extra.empty()) {
      const CompilerFamily family = family_of(config.compiler, recipe.env);
      if (family == CompilerFamily::kNvcc) config.extra = for_host_compiler(recipe.extra);
      if (family == CompilerFamily::kLlvm && name != "FC") config.quiet = {"-Qunused-arguments"};
    }
    config.write(config_folder_of(work) / name);

    // The link has the same path in every build, since a program may print what it was compiled
    // with.
    const fs::path link = links_->path() / name / program_name(config.compiler);
    const std::lock_guard lock(mutex_);
    make_folders(link.parent_path());
    if (!fs::is_symlink(link)) fs::create_symlink(program, link);
    env[name] = link;
  }
  for (const auto& [key, swap] : recipe.swaps) swap.write(config_folder_of(work), key);
  if (!recipe.store.empty()) make_folders(recipe.store);
  env[kConfigVariable] = config_folder_of(work);
}

BuildRef ProbeBuilder::build(const Mode& mode, const Recipe& recipe, BuildUse use) {
  const auto variant_for = [this, recipe](const fs::path& work) {
    make_folders(config_folder_of(work));
    Environment env = recipe.env;
    if (recipe.uses_wrapper) install_wrapper(recipe, work, env);
    return with_environment(recipe.variant, env);
  };
  return bench_.build(mode, {recipe.side, use, variant_for});
}

std::string ProbeBuilder::log_of(const Build& build) {
  return !build.log.empty() && is_present(build.log) ? read_file(build.log, kLargestObject) : "";
}

bool ProbeBuilder::has_used_wrapper(const Build& build) {
  return is_present(config_folder_of(build.parent) / kUsedMark);
}

ToolResult ProbeBuilder::run_tool(const Words& words, const Environment& env,
                                  const fs::path& folder, double timeout) const {
  const fs::path log = new_path("log");
  // env finds the program by the toolchain's own PATH.
  const Exit exit = bench_.lab().run_tool({.arguments = Words{"env"} + words,
                                           .env = env,
                                           .folder = folder,
                                           .stdout_file = log,
                                           .stderr_file = log,
                                           .timeout = timeout,
                                           .max_output = kLargestObject / 2});
  ToolResult result = {exit.exited_with(0), is_present(log) ? read_file(log, kLargestObject) : ""};
  remove_tree(log);
  return result;
}

}  // namespace assay::bisect
