#include "execute/command_env.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "execute/shell_text.h"
#include "os/host.h"
#include "os/process.h"

namespace assay {
namespace {

Environment environment_with(const Variant& variant, const EnvironmentLevel& rule = {}) {
  return command_environment(variant, {rule}, {"/project", "/inputs", "/tmp/own"}, "/work");
}

TEST(CommandEnvironment, TheLocaleIsCUnlessALevelSetsOne) {
  EXPECT_EQ(environment_with({}).at("LC_ALL"), "C");
  for (const char* name : {"LANG", "LC_NUMERIC"}) {
    const EnvironmentLevel level = {{name, "de_DE"}};
    for (const Environment& env : {environment_with({.env = level}), environment_with({}, level)}) {
      for (const auto& [other, value] : env)
        EXPECT_EQ(other == "LANG" || other.starts_with("LC_"), other == name) << other;
      EXPECT_EQ(env.at(name), "de_DE");
    }
  }
}

TEST(CommandEnvironment, CachesAreOffUnlessTheVariantAsks) {
  EXPECT_EQ(environment_with({}).at("CCACHE_DISABLE"), "1");
  EXPECT_FALSE(environment_with({}, {{"CCACHE_NODISABLE", "1"}}).contains("CCACHE_NODISABLE"));
  const auto namespace_of = [](const char* name, const char* flags) {
    return environment_with({.name = name,
                             .env = {{"HIDDEN", flags}, {"CCACHE_NAMESPACE", "same"}},
                             .cache = true})
        .at("CCACHE_NAMESPACE");
  };
  EXPECT_EQ(namespace_of("a", "-O1"), namespace_of("a", "-O1"));
  EXPECT_NE(namespace_of("a", "-O1"), namespace_of("b", "-O1"));
  EXPECT_NE(namespace_of("a", "-O1"), namespace_of("a", "-O2"));
}

TEST(CommandEnvironment, AValueSeesTheCommandsOwnTemporaryFolder) {
  EXPECT_EQ(environment_with({.env = {{"CACHE", "$TMPDIR/jit"}}}).at("CACHE"), "/tmp/own/jit");
}

TEST(CommandEnvironment, OnlyWhatComesFromTheCallerMayBeASecret) {
  Mode mode;
  mode.build.env = {{{"B", "$A $ASSAY_PROJECT"}}};
  const Environment taken = taken_from_caller({.env = {{"A", "x:$PATH"}}}, {.modes = {mode}});
  EXPECT_EQ(taken, (Environment{{"PATH", caller_environment().at("PATH")}}));
}

TEST(ShellText, BashGivesEachValueWhatAssayDoes) {
  for (const char* value :
       {"", "it's \"so\"", "$$A costs $5 \\ `x` $(y)", "$A/${A}", "~/* {a,b}",
        "${UNSET:-a  b's $A}", "${EMPTY:-${A:-no}}}", "${A:-no}", "two\nlines", "$UNSET"}) {
    const Variant variant = {.name = "v", .env = {{"A", "one  * two"}, {"EMPTY", ""}}};
    const EnvironmentLevel rule = {{"A", "hidden from its sibling"}, {"VALUE", value}};
    const std::string script =
        join(export_commands(variant, {rule}), "\n") + "\nprintf %s \"$VALUE\"";
    EXPECT_EQ(capture_process({"bash", "-c", script}, caller_environment()).output,
              environment_with(variant, rule).at("VALUE"))
        << script;
  }
}

}  // namespace
}  // namespace assay
