#include "lab/spoiled_build.h"

#include "base/text.h"
#include "os/files.h"

namespace assay {
namespace {

// In the log of a build that a spoiled value stopped.
constexpr std::string_view kSpoiledMark = "--assay-spoiled";

// A compiler that refuses to compile any source but those with which CMake and `configure` try it
// out. A project may well ask for its version, preprocess and link with it, and yet compile with
// another. The script finds the real one in a variable, since that may be a secret of the caller's.
void write_spoiled_compiler(const fs::path& file, const std::string& real_variable) {
  constexpr const char* kScript = R"(#!/bin/sh
real=${}
compile() {{
  test ! -f "$real" || exec "$real" "$@"
  exec $real "$@"
}}
case $PWD/ in */CMakeFiles/CMakeTmp/* | */CMakeFiles/CMakeScratch/* | */CMakeFiles/*/CompilerId*) compile "$@" ;; esac
case " $* " in *" -E "* | *" -M "* | *" -MM "*) compile "$@" ;; esac
for word; do
  case ${{word##*/}} in conftest* | *.[oa] | *.so | *.so.*) continue ;; esac
  test "$word" = - || test -f "${{word#@}}" || continue
  echo "error: {}: this compiler only shows whether the build calls it" >&2
  exit 1
done
compile "$@"
)";
  make_folders(file.parent_path());
  replace_file(file, fmt::format(kScript, real_variable, kSpoiledMark));
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

std::string spoiled_flags(const std::string& name, bool breaks_build) {
  if (names_language_flags(name) && !breaks_build)
    return "-fstack-protector-all -fpatchable-function-entry=3";
  // Some compilers only warn of a flag that they don't know, but none of a missing file.
  return fmt::format("{} /assay/spoiled.c", kSpoiledMark);
}

// Sets the variables at every level that may pass them on.
void add_everywhere(const EnvironmentLevel& values, Variant& variant, BuildSpec& spec) {
  for (EnvironmentLevel* level : {&variant.variables, &variant.env})
    level->insert(level->end(), values.begin(), values.end());
  spec.env.push_back(values);
}

void spoil(const ToolchainProbe& probe, const Environment& real, const fs::path& folder,
           Variant& variant, BuildSpec& spec) {
  EnvironmentLevel spoiled;
  for (const std::string& name : probe.variables) {
    if (!names_a_compiler(name)) {
      spoiled.push_back({name, spoiled_flags(name, probe.breaks_build)});
      continue;
    }
    const fs::path script = folder / ("assay-spoiled-" + name);
    const std::string real_variable = "ASSAY_REAL_" + name;
    write_spoiled_compiler(script, real_variable);
    spoiled.push_back({real_variable, literal_value(real.at(name))});
    // A build may fail on a blank in the path without ever calling it.
    const bool has_blank = contains(script.string(), " ");
    spoiled.push_back({name, literal_value((has_blank ? script.filename() : script).string())});
    if (has_blank) spoiled.push_back({"PATH", literal_value(folder.string()) + ":$PATH"});
  }
  add_everywhere(spoiled, variant, spec);
  variant.cache = false;
}

}  // namespace

Build spoiled_build(const ToolchainProbe& probe, const Environment& real, const fs::path& folder,
                    Variant variant, BuildSpec spec, const MakeBuild& make) {
  spoil(probe, real, folder, variant, spec);
  if (probe.breaks_build) {
    Variant renamed = variant;
    BuildSpec renamed_spec = spec;
    add_everywhere({{"ASSAY_VARIANT", literal_value(variant.rule_name() + "-spoiled")}}, renamed,
                   renamed_spec);
    Build build = make(renamed_spec, renamed);
    if (build.failure && contains(build.failure->failure->log, kSpoiledMark)) return build;
    remove_tree(build.parent);
  }
  return make(spec, variant);
}

}  // namespace assay
