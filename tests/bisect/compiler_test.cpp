#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bisect/compiler/assembly.h"
#include "bisect/compiler/family.h"
#include "bisect/compiler/passes.h"
#include "bisect/questions/sanitizers.h"

namespace assay::bisect {
namespace {

using Kind = CompilerCall::Kind;

CompilerCall call_of(std::string_view line) {
  return read_call(unquoted_words(line),
                   [](const std::string& word) { return word.find('.') != std::string::npos; });
}

TEST(CommandLine, OnlyCompilationsAndLinksAreTakenOver) {
  for (const char* line : {"--version", "-E a.c", "-MM a.c", "-x c -c -", "-c a.c b.c -o x.o",
                           "-dlink a.o", "-c a.c -o"})
    EXPECT_EQ(call_of(line).kind, Kind::kOther) << line;
  for (const char* line : {"-c a.c", "-c m.F90 p.f", "-dc a.cu -o a.o"})
    EXPECT_EQ(call_of(line).kind, Kind::kCompile) << line;
  for (const char* line : {"-x c++-header -c a.h", "-c a.h"})
    EXPECT_EQ(call_of(line).kind, Kind::kPrecompile) << line;
  for (const char* line : {"a.c", "a.o libb.a -o p", "-shared a.o -o liba.so"})
    EXPECT_EQ(call_of(line).kind, Kind::kLink) << line;
}

TEST(CommandLine, ASourceGetsNoFlagOfTheLinker) {
  const CompilerCall call = call_of("-D X -include pre.c -x cu a.cpp b.o -L lib -lm -Wl,-s -o p");
  EXPECT_EQ(call.options, split_words("-D X -include pre.c"));
  ASSERT_EQ(call.sources.size(), 1U);
  EXPECT_EQ(call.sources[0].language, "cu");
  EXPECT_EQ(call.link, split_words("-D X -include pre.c a.cpp b.o -L lib -lm -Wl,-s -o p"));
  EXPECT_EQ(call.link[call.sources[0].link_position], "a.cpp");
}

TEST(CommandLine, TheTargetOfADependencyFileIsReadInEachSpelling) {
  for (const std::string flag : {"-MT goal", "-MTgoal", "-MQ goal", "-MQgoal"}) {
    const CompilerCall call = call_of("-O2 -MD " + flag + " -c a.c");
    EXPECT_EQ(call.dependency_target, "goal") << flag;
    EXPECT_EQ(call.options, Words{"-O2"}) << flag;
  }
}

TEST(CompilerMessages, ErrorsLoseTheirPlaces) {
  EXPECT_EQ(
      errors_in(
          "/w/1/a.c:3:1: error: no 'x'\nwarning: y\ncollect2: error: ld returned 1 exit status\n"),
      std::set<std::string>{"error: no 'x'"});
}

TEST(CompilerMessages, ALeakOrAMereCrashIsNoSanitizerReport) {
  EXPECT_EQ(sanitizer_report_in("SUMMARY: AddressSanitizer: 4 byte(s) leaked in 1 "
                                "allocation(s).\nSUMMARY: AddressSanitizer: SEGV a.c:1\n"),
            std::nullopt);
  EXPECT_EQ(sanitizer_report_in("SUMMARY: AddressSanitizer: heap-use-after-free a.c:4 in f\n"),
            "heap-use-after-free a.c:4 in f");
}

TEST(Passes, ALoopPassBelongsToItsFunction) {
  const auto passes = llvm_passes_in(
      "BISECT: running pass (1) A on [module]\nBISECT: running pass (2) B on (f)\n"
      "BISECT: running pass (3) C on Loop at depth 1 containing: %9<header>\n"
      "BISECT: running pass (4) D on loop %2 in function g\nBISECT: running pass (5) Code sinking "
      "on function (h)\n");
  Words seen;
  for (const LlvmPass& pass : passes) seen.push_back(pass.name + "/" + pass.function.value_or(""));
  EXPECT_EQ(seen, (Words{"A/", "B/f", "C/f", "D/g", "Code sinking/h"}));
}

TEST(Passes, GccKeepsThoseThatItNeeds) {
  EXPECT_EQ(gcc_passes_in("  tree-ssa  :  ON\n  tree-ccp1  :  ON\n  tree-tracer  :  OFF\n "
                          "*free_cfg  :  ON\n  rtl-bbro :  ON\n  tree-vect  :  ON\n"),
            (Words{"tree-ccp1", "tree-vect"}));
}

TEST(Assembly, StaticAndInlineFunctionsAreExposedButNotConstants) {
  const ExposedCode exposed = expose_symbols(
      "\t.text\n\t.type\tadd, @function\nadd:\n\t.type\tadd.cold, @function\nadd.cold:\n"
      "\t.section\t.text.f,\"axG\",@progbits,f,comdat\n\t.weak\tf   # -- "
      "Begin\n\t.type\tf,@function\nf:  # @f\n"
      "\t.local\tcalls\n\t.comm\tcalls,4,4\n\t.section\t.rodata\n\t.type\ttable, @object\ntable:\n"
      "\t.section\t.init_array,\"aw\"\n\t.weak\tabsent\n",
      false);
  EXPECT_EQ(exposed.functions, (Symbols{"add", "f"}));
  EXPECT_EQ(exposed.were_local, (Symbols{"add", "calls"}));
  EXPECT_EQ(exposed.were_weak, Symbols{"f"});
  EXPECT_THAT(exposed.text, ::testing::HasSubstr(".section .text.f,\"ax\",@progbits\n.globl f\n"));
  EXPECT_THAT(exposed.text, ::testing::Not(::testing::HasSubstr("init_array")));
}

}  // namespace
}  // namespace assay::bisect
