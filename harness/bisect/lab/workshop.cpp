#include "bisect/lab/workshop.h"

#include <algorithm>

#include "base/text.h"
#include "execute/command_env.h"
#include "os/host.h"

namespace assay::bisect {
namespace {

fs::path orders_of(const fs::path& work) { return work.string() + ".orders"; }
fs::path build_log_at(const fs::path& work) { return orders_of(work) / "log"; }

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

// The variant with just these variables.
Variant with_environment(Variant variant, const Environment& env) {
  variant.env.clear();
  variant.variables.clear();
  for (const auto& [name, value] : env)
    variant.env.push_back({name, replace_all(value, "$", "$$")});
  return variant;
}

}  // namespace

Workshop::Workshop(const Plan& plan, const Benchmark& benchmark, bool alone,
                   const Progress& progress)
    : plan_(plan),
      benchmark_(benchmark),
      machine_(take_machine(
          plan.project, alone ? FileLock::Kind::kExclusive : FileLock::Kind::kShared, progress)),
      scratch_(plan.project.state, new_id()),
      jobs_(plan.request.jobs, 1, [](const std::string&) {}),
      executor_(plan.project, scratch_.path(), runner_, jobs_),
      inputs_(executor_.prepare(benchmark, plan.reference().variant, new_path("inputs"),
                                new_path("log"))) {}

Workshop::~Workshop() {
  std::error_code left_for_a_later_run;
  fs::remove_all(scratch_.path(), left_for_a_later_run);
}

// Without links, since the stand-in compares it with its working folder.
fs::path Workshop::new_path(std::string_view kind) {
  return fs::weakly_canonical(scratch_.path()) / fmt::format("{}.{:06}", kind, paths_++);
}

Recipe Workshop::recipe_of(const Variant& variant) const {
  return {variant, variant_environment(plan_.project, variant, inputs_->folder())};
}

CompilerFamily Workshop::family_of(const Words& compiler, const Environment& env) {
  const std::lock_guard lock(mutex_);
  const std::pair key(compiler, env.contains("PATH") ? env.at("PATH") : "");
  if (!families_.contains(key)) families_[key] = ask_family(compiler, env);
  return families_[key];
}

void Workshop::stand_in(const Recipe& recipe, const fs::path& work, Environment& env) {
  const fs::path program = support_folder() / "assay-stand-in";
  if (!fs::exists(program)) fail("{} is missing; build or install assay again", program.string());
  Words variables;
  for (const auto& [name, value] : recipe.env) {
    if (is_compiler_variable(name)) variables.push_back(name + "=" + value);
  }
  for (const auto& [name, value] : recipe.env) {
    if (!is_compiler_variable(name) || trim(value).empty()) continue;
    Orders orders = {work,         recipe.store, recipe.reuse, compiler_words(value),
                     recipe.extra, {},           variables};
    if (!recipe.store.empty() || !recipe.extra.empty()) {
      const CompilerFamily family = family_of(orders.compiler, recipe.env);
      if (family == CompilerFamily::kNvcc) orders.extra = for_host_compiler(recipe.extra);
      if (family == CompilerFamily::kLlvm && name != "FC") orders.quiet = {"-Qunused-arguments"};
    }
    orders.write(orders_of(work) / name);

    // The same for every build, since a program may print what it was compiled with.
    const fs::path link = links_.path() / name / program_name(orders.compiler);
    const std::lock_guard lock(mutex_);
    make_folders(link.parent_path());
    if (!fs::is_symlink(link)) fs::create_symlink(program, link);
    env[name] = link;
  }
  for (const auto& [key, swap] : recipe.swaps) swap.write(orders_of(work), key);
  if (!recipe.store.empty()) make_folders(recipe.store);
  env[kOrdersVariable] = orders_of(work);
  // A ccache in front of the stand-in would answer with an object of another probe.
  env["CCACHE_DISABLE"] = "1";
}

Build Workshop::build(const BuildSpec& spec, const Recipe& recipe) {
  const fs::path work = new_path("work");
  make_folders(orders_of(work));
  Environment env = recipe.env;
  if (recipe.stands_in) stand_in(recipe, work, env);
  return executor_.build(spec, with_environment(recipe.variant, env),
                         {benchmark_.name, work, build_log_at(work), inputs_});
}

Capture Workshop::run(const Build& build, const RunSpec& spec, bool observe_gpu,
                      const std::optional<Preload>& preload) {
  std::unique_lock turn(turn_, std::defer_lock);
  if (build.takes_turns()) turn.lock();
  const fs::path folder = orders_of(build.parent) / new_path("outputs").filename();
  return executor_.run(build, spec, {"running", folder, observe_gpu, preload});
}

std::string Workshop::log_of(const Build& build) {
  const fs::path log = build_log_at(build.parent);
  return is_present(log) ? read_file(log, kLargestObject) : "";
}

bool Workshop::has_stood_in(const Build& build) {
  return is_present(orders_of(build.parent) / kUsedMark);
}

void Workshop::discard(const Build& build) {
  remove_tree(build.parent);
  remove_tree(orders_of(build.parent));
}

ToolResult Workshop::run_tool(const Words& words, const Environment& env, const fs::path& folder,
                              double timeout) {
  const fs::path log = new_path("log");
  // env finds the program by the toolchain's own PATH.
  const Exit exit = runner_.run({.arguments = Words{"env"} + words,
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
