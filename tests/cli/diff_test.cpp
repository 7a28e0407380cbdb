// With real compilers. Each macro changes one thing.
#include <map>
#include <set>

#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kProgramToDiff = R"(
int puts(const char*), getchar(void), rand(void);
#define APART __attribute__((noinline))
#ifndef CALLEE
#define CALLEE twice
#endif
#ifndef VARIABLE
#define VARIABLE hits
#endif
#ifndef WORD
#define WORD "left"
#endif
#ifndef FACTOR
#define FACTOR 0.123
#endif
#ifndef LAST
#define LAST 4
#endif
#ifdef GROW
int room[999] = {1};
#endif
int hits = 1, misses = 2, table[4] = {1, 2, 3, LAST};
const char* words[] = {"one", "two"};
APART int first(int x) {
#ifdef GROW
  static int calls;
  x += puts("a new literal") + getchar() + (int)(x * 0.777) + room[x] + calls++;
#endif
  return x;
}
APART int twice(int x) { static int calls; return 2 * x + calls++; }
APART int thrice(int x) { return 3 * x + misses; }
APART int calls(int x) { return CALLEE(x) + 1; }
APART int reads(void) { return VARIABLE; }
APART int says(void) { return puts(WORD) + 1; }
APART double scales(double x) { return x * FACTOR; }
APART int picks(int x) {
  switch (x) {
#ifdef CROSSED
    case 1: return rand() + 1; case 0: return puts("a") + 2;
#else
    case 0: return rand() + 1; case 1: return puts("a") + 2;
#endif
    case 2: return twice(x) + 3; case 3: return thrice(x) + 4; case 4: return table[x & 3];
    case 5: return puts(words[hits]) + 6; case 6: return puts(__FILE__);
  }
  return 0;
}
int main(int n, char** v) { return picks(n); }
)";

class CodeDiff : public Sandbox {
 protected:
  void project(const std::string& build, const std::string& flags) const {
    write("benchmarks/b/p.c", kProgramToDiff);
    write("rules/b.yaml",
          "build: " + build + " -O2 -w $CFLAGS $PWD/p.c -o p\nrun: touch $ASSAY_PROJECT/ran\n");
    write("rules/suite.yaml",
          "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {CFLAGS: ''}}\n  new: {env: "
          "{CFLAGS: '" +
              flags + "'}}\n");
  }

  std::string changed(const std::string& build, const std::string& flags) const {
    project(build, flags);
    const Outcome outcome = assay("diff --json -");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    const auto entry = outcome.json()["benchmarks"][0];
    std::set<std::string> names;
    for (const auto& function : entry["changed"]) names.insert(function["name"].get<std::string>());
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
    return text.empty() && entry["data_changed"] == true ? "data" : text;
  }

  void names_just_what_changed(const std::string& build) const {
    SCOPED_TRACE(build);
    EXPECT_EQ(changed(build, "-g"), "");
    EXPECT_EQ(changed(build, "-DGROW"), "first");
    EXPECT_EQ(changed(build, "-DLAST=5"), "data");
    EXPECT_EQ(
        changed(build,
                R"(-DCALLEE=thrice -DVARIABLE=misses -DWORD="lift" -DFACTOR=0.124 -DCROSSED)"),
        "calls picks reads says scales");
  }
};

TEST_F(CodeDiff, NamesJustWhatChangedInProgramsLibrariesAndObjects) {
  for (const char* build : {"gcc", "gcc -fno-pie -no-pie", "gcc -shared -fPIC", "gcc -c",
                            "clang -ffunction-sections -c"})
    names_just_what_changed(build);
  EXPECT_NE(shell("ls ran").status, 0);
}

TEST_F(CodeDiff, AndOnAarch64) {
  if (shell("which aarch64-linux-gnu-objdump aarch64-linux-gnu-gcc").status != 0) GTEST_SKIP();
  for (const char* build : {"aarch64-linux-gnu-gcc -fno-section-anchors",
                            "aarch64-linux-gnu-gcc -fno-section-anchors -c"})
    names_just_what_changed(build);
}

TEST_F(CodeDiff, TheReferenceIsDisassembledOnceForAllCandidates) {
  write("rules/b.yaml", "build: gcc -O2 -w $CFLAGS -c p.c\nrun: 'true'\n");
  write("benchmarks/b/p.c", kProgramToDiff);
  write("rules/suite.yaml",
        "reference: ref\ncandidates: [one, two]\nvariants:\n  ref: {env: {CFLAGS: ''}}\n"
        "  one: {env: {CFLAGS: -DCALLEE=thrice}}\n  two: {env: {CFLAGS: -DVARIABLE=misses}}\n");
  write("bin/objdump", "#!/bin/sh\necho >> \"$CALLS\"\nexec \"$REAL\" \"$@\"\n");
  const auto diffs = shell(
                         "chmod +x bin/objdump; REAL=$(command -v objdump) CALLS=$PWD/calls "
                         "PATH=$PWD/bin:$PATH assay diff --json -")
                         .json()["benchmarks"];
  EXPECT_EQ(diffs.at(0).at("changed").at(0).at("name"), "calls") << diffs;
  EXPECT_EQ(diffs.at(1).at("changed").at(0).at("name"), "reads") << diffs;
  EXPECT_EQ(shell("wc -l < calls").out, "3\n");
}

TEST_F(CodeDiff, StrippedCodeIsNotCalledUnchanged) {
  EXPECT_EQ(changed("gcc -s", "-DCALLEE=thrice"), "(code without a symbol)");
  EXPECT_EQ(changed("gcc -s", "-g"), "");
}

TEST_F(CodeDiff, ShowsInstructionsWithNamesForAddressesAndLiteralsAsText) {
  project("gcc", R"(-DGROW -DCALLEE=thrice -DWORD="<b>x")");
  const std::string shown = assay("diff --function calls").out;
  EXPECT_THAT(shown, ::testing::ContainsRegex("\n- +call +twice\n[+] +call +thrice\n"));
  EXPECT_THAT(shown, Not(HasSubstr("first")));
  EXPECT_THAT(assay("diff --html d.html --markdown d.md").out, HasSubstr("--function first"));
  EXPECT_THAT(shell("cat d.html").out,
              ::testing::AllOf(HasSubstr("&lt;b&gt;x"), Not(HasSubstr("<b>x"))));
  EXPECT_THAT(shell("cat d.md").out, HasSubstr("```diff"));
  EXPECT_THAT(assay("diff --function reads").out, HasSubstr("no function that changed"));
}

TEST_F(CodeDiff, StaticFunctionsOfOneNameGoByTheirFiles) {
  project("gcc one.c two.c", "-DN=5");
  for (const std::string name : {"one", "two"}) {
    write("benchmarks/b/" + name + ".c", "#if !defined N || " +
                                             std::string(name == "one" ? "1" : "0") +
                                             "\n#define N 3\n#endif\n__attribute__((noipa)) static "
                                             "int add(int x) { return x + N; }\nint " +
                                             name + "(int x) { return add(x); }\n");
  }
  EXPECT_EQ(changed("gcc one.c two.c", "-DN=5"), "add (two.c)");
}

TEST_F(CodeDiff, AnObjectThatNoProgramHoldsIsReadToo) {
  write("benchmarks/b/tool.c", "int main(void) { return 0; }\n");
  EXPECT_EQ(changed("gcc tool.c -o tool; gcc -c", "-DCALLEE=thrice"), "calls");
  project("gcc -c tool.c; gcc -c -flto", "-DCALLEE=thrice");
  EXPECT_THAT(assay("diff").out, HasSubstr("link-time optimization"));
}

TEST_F(CodeDiff, AnotherCatchIsAChangeAndAnotherFunctionsVariableIsNone) {
  write("benchmarks/b/q.cpp", R"(#include <iostream>
#ifndef CAUGHT
#define CAUGHT int
#endif
void all() { try { std::cout << 1 << std::endl; } catch (int) {} catch (long) { throw 1; } }
void one() { try { all(); } catch (CAUGHT) {} }
)");
  EXPECT_EQ(changed("g++ -O2 $CFLAGS -fno-inline -c q.cpp; gcc q.o -lstdc++", "-DCAUGHT=long"),
            "data");
  EXPECT_EQ(changed("g++ -O2 -c q.cpp; gcc q.o -lstdc++", "-DGROW"), "first");
}

TEST_F(CodeDiff, AFunctionThatOnlyOneSideHasIsAddedOrRemoved) {
  project("gcc", "-Dthrice=triple");
  const auto diff = assay("diff --json -").json()["benchmarks"][0];
  std::map<std::string, std::string> states;
  for (const auto& function : diff["changed"]) states[function["name"]] = function["state"];
  EXPECT_EQ(states, (std::map<std::string, std::string>{
                        {"picks", "changed"}, {"thrice", "removed"}, {"triple", "added"}}));
}

TEST_F(CodeDiff, AFunctionWithTwoNamesGoesByTheFirstInTheAlphabet) {
  for (const char* source :
       {R"(int early(int x) { return x + N; } int late(int) __attribute__((alias("early")));)",
        R"(int late(int x) { return x + N; } int early(int) __attribute__((alias("late")));)"}) {
    write("benchmarks/b/q.c", source);
    EXPECT_EQ(changed("gcc -O2 -DN=1 -w $CFLAGS -c q.c; true", "-DN=2"), "early") << source;
  }
}

TEST_F(CodeDiff, ANewLabelDoesNotMarkTheJumpsThatItRenumbers) {
  write("benchmarks/b/q.c", R"(int puts(const char*);
void jumps(int x) {
#ifdef MORE
  if (x == 7) puts("seven");
#endif
  if (x > 1) puts("many");
  if (x < 0) puts("negative");
  puts("done");
}
)");
  project("gcc -O0 $CFLAGS -c q.c; gcc q.o", "-DMORE");
  const std::string shown = assay("diff --function jumps").out;
  EXPECT_THAT(shown, ::testing::ContainsRegex("\n[+] +jne +[.]L[0-9]+\n"));
  EXPECT_THAT(shown, Not(::testing::ContainsRegex("\n- ")));
}

TEST_F(CodeDiff, NamesTheCudaKernelThatChangedAndDoesNotCallUnreadPtxTheSame) {
  if (shell("command -v nvcc").status != 0) GTEST_SKIP() << "nvcc is missing";
  write("benchmarks/b/k.cu", R"(#ifndef FACTOR
#define FACTOR 3
#endif
__global__ void shift(float* x) { *x += 1; }
__global__ void scale(float* x) { *x *= FACTOR; }
)");
  const auto for_code = [&](const std::string& code) {
    return changed("nvcc -gencode arch=compute_80,code=" + code + " $CFLAGS -c k.cu; true",
                   "-DFACTOR=5");
  };
  EXPECT_EQ(for_code("sm_80"), "scale(float*) [sm_80]");
  EXPECT_EQ(for_code("compute_80"), "(device code without SASS)");
}

TEST_F(CodeDiff, TheStatusSaysWhatWasNotRead) {
  project("gcc", "-DLAST=oops");
  EXPECT_EQ(assay("diff").status, 1);
  project("gcc -S", "-DGROW");
  EXPECT_EQ(assay("diff").status, 2);
}

}  // namespace
}  // namespace assay::testing
