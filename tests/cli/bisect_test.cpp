// With real compilers. A macro stands in for a compiler's bug.
#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Bisect : public Sandbox {
 protected:
  using Names = std::vector<std::string>;

  void sides(const std::string& reference, const std::string& candidate) const {
    write("rules/suite.yaml", "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {" +
                                  reference + "}}\n  new: {env: {" + candidate + "}}\n");
  }

  // Two files of one name, of which the second does `wrong` under -D BUG.
  void program(const std::string& wrong, const std::string& rule = "run: ./p\n") const {
    sides("CC: gcc, CFLAGS: -O1", "CC: gcc, CFLAGS: -O2 -D BUG -g");
    write("benchmarks/b/one/part.c",
          "static int add(int x) { return x + 1; }\nint one(int x) { return add(x); }\n");
    write("benchmarks/b/two/part.c",
          "static int calls;\nstatic int add(int x) {\n  ++calls;\n#ifdef BUG\n" + wrong +
              "\n#endif\n  return x + 2;\n}\nint two(int x) { x = add(x); return x + calls; }\n");
    write("benchmarks/b/main.c",
          "#include <stdio.h>\nint one(int), two(int);\nint main(void) { printf(\"%d.5\\n\", "
          "one(1) + two(2)); }\n");
    write("rules/b.yaml",
          "build: |\n  for d in one two; do (cd $d && $CC $CFLAGS -MD -MF d.tmp -c part.c && mv "
          "d.tmp d && ar rc ../lib$d.a part.o); done\n"
          "  $CC $CFLAGS main.c -L. -lone -ltwo -o p\n" +
              rule);
  }

  nlohmann::json answers(const std::string& arguments, int status = 0) const {
    const Outcome outcome = assay("bisect --json - " + arguments);
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
    return outcome.json();
  }
};

TEST_F(Bisect, FindsAStaticFunctionInALibraryAndBundlesIt) {
  program("++x;", "run: echo \"took $RANDOM\"; ./p\nnormalize: [drop: ^took]\n");
  auto found = answers("b --by flag,file,function --bundle bug");
  EXPECT_EQ(found["flags"], Names{"-D BUG"}) << found;
  EXPECT_EQ(found["files"], Names{"two/part.c"}) << found;
  EXPECT_EQ(found["functions"], Names{"add"}) << found;
  EXPECT_EQ(shell("mkdir away; cp bug/*.i away; cd away; ../bug/interesting.sh").status, 0);
  EXPECT_NE(shell("cd away; cp part.reference.i part.candidate.i; ../bug/interesting.sh").status,
            0);
  EXPECT_THAT(assay("bisect b --bundle bug").err, HasSubstr("new or empty folder"));
}

TEST_F(Bisect, FindsACrashAndAFailedBuild) {
  for (const auto& [wrong, kind] :
       {std::pair("__builtin_trap();", "failure"), std::pair("#error no", "build"),
        std::pair("int absent(void); absent();", "build")}) {
    program(wrong);
    auto found = answers("b --by flag,file");
    EXPECT_EQ(found["fault"]["kind"], kind) << found;
    EXPECT_EQ(found["flags"], Names{"-D BUG"}) << found;
    EXPECT_EQ(found["files"], Names{"two/part.c"}) << found;
  }
}

TEST_F(Bisect, AModeStillReadsWhatAnEarlierOneWrote) {
  program("++x;", "modes:\n  first: {run: './p > saved; echo 1.5'}\n  second: {run: cat saved}\n");
  EXPECT_EQ(answers("b/second --by file")["files"], Names{"two/part.c"});
}

TEST_F(Bisect, BlamesAGeneratorAndNotWhatItWrote) {
  program("");
  write("benchmarks/b/gen.c",
        "#include <stdio.h>\nint main(void) {\n#ifdef BUG\n  puts(\"int n = 2;\");\n#else\n  "
        "puts(\"int n = 1;\");\n#endif\n}\n");
  write("benchmarks/b/main.c",
        "#include <stdio.h>\nextern int n;\nint main(void) { printf(\"%d.5\\n\", n); }\n");
  write("rules/b.yaml",
        "build: $CC $CFLAGS gen.c -o gen; ./gen > a.c; $CC $CFLAGS a.c main.c -o p\nrun: ./p\n");
  EXPECT_EQ(answers("b --by file")["files"], Names{"gen.c"});
}

TEST_F(Bisect, NoFileIsBlamedForAVariable) {
  program("", "run: ./p; echo $N\n");
  sides("CC: gcc, CFLAGS: -O1, N: 1", "CC: gcc, CFLAGS: -O2, N: 2");
  auto found = answers("b --by flag,file,launch");
  EXPECT_EQ(found["flags"], Names{"N=2"});
  EXPECT_EQ(found["skipped"].size(), 2U) << found;
  EXPECT_FALSE(found.contains("files"));
}

TEST_F(Bisect, FindsAFortranProcedureBehindAModule) {
  SKIP_UNLESS("command -v gfortran", "gfortran is missing");
  sides("FC: gfortran, FFLAGS: -O1 -DN=1", "FC: gfortran, FFLAGS: -O2 -DN=2");
  write("benchmarks/b/m.F90",
        "module m\ncontains\nreal function f()\nf = N\nend function\nreal function g()\ng = 2 * "
        "f()\nend function\nend module\n");
  write("benchmarks/b/p.f90", "use m\nprint *, g()\nend\n");
  write("rules/b.yaml",
        "build: mkdir mod; $FC $FFLAGS -J mod -c m.F90 p.f90; test -e mod/m.mod; $FC m.o p.o -o "
        "p\nrun: ./p\n");
  auto found = answers("b --by file,function");
  EXPECT_EQ(found["files"], Names{"m.F90"}) << found;
  EXPECT_EQ(found["functions"], Names{"__m_MOD_f"}) << found;
}

TEST_F(Bisect, SwapsAnInlineFunctionBetweenCompilersAndConstructsOnce) {
  sides("CXX: g++", "CXX: clang++");
  write("benchmarks/b/p.cpp",
        "#include <cstdio>\nstatic int made = std::puts(\"made\");\ninline int f() {\n#ifdef "
        "__clang__\n  return 2;\n#endif\n  return 1;\n}\n"
        "int main() { std::printf(\"%d.5 %d\\n\", f(), made); }\n");
  write("rules/b.yaml", "build: $CXX -O2 p.cpp -o p\nrun: ./p\n");
  auto found = answers("b --by function");
  EXPECT_EQ(found["functions"], Names{"f()"}) << found;
}

TEST_F(Bisect, NoFileIsBlamedWhenNeitherSidesObjectsLinkWithTheOthers) {
  sides("CC: gcc, NAME: older, N: 1", "CC: gcc, NAME: newer, N: 2");
  write("benchmarks/b/a.c",
        "#include <stdio.h>\nint NAME(void);\nint main(void) { printf(\"%d.5\\n\", NAME()); }\n");
  write("benchmarks/b/b.c", "int real(void) { return N; }\n");
  write("rules/b.yaml",
        "build: $CC -DNAME=$NAME -DN=$N -c a.c b.c; $CC a.o b.o -Wl,--defsym=$NAME=real -o p\n"
        "run: ./p\n");
  auto found = answers("b --by file", 1);
  EXPECT_THAT(found["skipped"][0]["reason"].get<std::string>(), HasSubstr("cannot be told apart"));
}

TEST_F(Bisect, NamesThePassThatFirstGoesWrongAndNotTheOneThatMakesItCrash) {
  sides("CC: clang, CFLAGS: -O0", "CC: clang, CFLAGS: -O1");
  // SROA changes what is printed. The trap needs the inliner, which comes later.
  write("benchmarks/b/p.c",
        "int printf(const char*, ...);\n"
        "static int is_known(int x) { return __builtin_constant_p(x); }\n"
        "int main(void) {\n  int x = 1;\n  printf(\"%d.5\\n\", __builtin_constant_p(x));\n"
        "  if (is_known(1)) __builtin_trap();\n}\n");
  write("rules/b.yaml", "build: $CC $CFLAGS p.c -o p\nrun: ./p\n");
  auto found = answers("b --by pass -j 1");
  EXPECT_EQ(found["fault"]["kind"], "failure") << found;
  EXPECT_THAT(found["pass"]["name"].get<std::string>(), HasSubstr("SROA")) << found;
}

TEST_F(Bisect, AProbeThatIsFastBecauseItIsWrongIsNoCure) {
  sides("CC: gcc, N: 1", "CC: gcc, N: 2");
  // The time goes by both files, and the sum is right only if they are of one side.
  write("benchmarks/b/a.c", "int a = N;\n");
  write("benchmarks/b/b.c",
        "int printf(const char*, ...);\nextern int a;\n"
        "int main(void) { printf(\"sum %d.5\\ntook %d\\n\", a - N, a + N == 4 ? 900 : 300); }\n");
  write("rules/b.yaml",
        "build: $CC -DN=$N a.c b.c -o p\nrun: ./p\npurpose: both\nnormalize: [drop: ^took]\n"
        "timer: {match: 'took (.*)', unit: ms}\n"
        "timing: {metric: reported, min_runs: 6, max_runs: 6}\n");
  auto found = answers("b --slowdown --by file", 1);
  EXPECT_EQ(found["fault"]["description"], "is 3.00x slower") << found;
  EXPECT_THAT(found["skipped"][0]["reason"].get<std::string>(), HasSubstr("(a.c, b.c)"));
}

TEST_F(Bisect, ASlowdownIsSoughtInTheModeThatWasNamed) {
  sides("TOOK: 300", "TOOK: 900");
  write("rules/b.yaml",
        "run: echo 1.5; echo took $TOOK\nnormalize: [drop: ^took]\ntimer: {match: 'took (.*)', "
        "unit: ms}\n"
        "timing: {metric: reported, min_runs: 6, max_runs: 6}\n"
        "modes: {big: {purpose: both}, perf: {purpose: performance}}\n");
  EXPECT_THAT(assay("bisect b/perf --slowdown --by flag").out, HasSubstr("b/perf"));
}

TEST_F(Bisect, FindsAnEditSinceARevisionAndDoesNotBlameTheToolchain) {
  program("");
  ASSERT_EQ(shell("git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm first; "
                  "sed -i 's/x + 2/x + 3/' benchmarks/b/two/part.c; "
                  "echo 'int unused;' >> benchmarks/b/one/part.c")
                .status,
            0);
  auto found = answers("b --against HEAD --by cause,flag,file,function");
  EXPECT_EQ(found["flags"], Names{"revision: the working tree"}) << found;
  EXPECT_EQ(found["files"], Names{"two/part.c"}) << found;
  EXPECT_EQ(found["functions"], Names{"add"}) << found;
  EXPECT_FALSE(found.contains("cause")) << found;
  EXPECT_THAT(assay("bisect b --against HEAD --candidate new").err, HasSubstr("its own candidate"));
}

TEST_F(Bisect, ABundleKeepsTheBoundsOfFields) {
  sides("CC: gcc, CFLAGS: -DN=1", "CC: gcc, CFLAGS: -DN=2");
  write("benchmarks/b/p.c",
        "int printf(const char*, ...);\n"
        "int main(void) { printf(\"rough 1.00%d\\nsum %d.5\\n\", N, 0 + N); }\n");
  write("rules/b.yaml",
        "build: $CC $CFLAGS p.c -o p\nrun: ./p\ncurrent: {policy: tolerance, why: x, "
        "max_differing: 50%, fields: [{match: 'rough (.*)', abs: 0.1}]}\n");
  answers("b --by file --bundle bug");
  EXPECT_EQ(shell("cd bug; sed -i 's/0 + 2/1/' p.candidate.i; ./interesting.sh").status, 1);
}

TEST_F(Bisect, ABundleReadsOutputsAsTheRuleDoes) {
  sides("CC: gcc, CFLAGS: -DN=1", "CC: gcc, CFLAGS: -DN=2");
  write("benchmarks/b/p.c",
        "int printf(const char*, ...);\nint main(void) { printf(\"sum %d.5\\n\", 0 + N); }\n");
  write("benchmarks/b/out stale.txt", "sum 0.5\n");
  write("rules/b.yaml",
        "build: $CC $CFLAGS p.c -o p\nrun: (echo $$; ./p) > \"out $$.txt\"\n"
        "outputs: [{file: 'out *.txt', as: result, through: grep sum}]\n");
  EXPECT_EQ(answers("b --by file --bundle bug")["bundle"], "bug");
  EXPECT_EQ(shell("cd bug; sed -i 's/0 + 2/1/' p.candidate.i; ./interesting.sh").status, 1);
}

TEST_F(Bisect, ABundleComparesAFormatByItsFields) {
  sides("CC: gcc, CFLAGS: -DN=1", "CC: gcc, CFLAGS: -DN=2");
  write("benchmarks/b/p.c",
        "int printf(const char*, ...);\nint main(void) { printf(\"[%d.5]\", 0 + N); }\n");
  write("rules/b.yaml",
        "build: $CC $CFLAGS p.c -o p\nrun: ./p > out\noutputs: [{file: out, format: json}]\n");
  EXPECT_EQ(answers("b --by file --bundle bug")["bundle"], "bug");
  EXPECT_EQ(
      shell("cd bug; sed -i 's/0 + 2/1/; s/%d.5/ %d.5/' p.candidate.i; ./interesting.sh").status,
      1);
}

TEST_F(Bisect, ABundleShowsACrashThatLeavesNoFile) {
  program("__builtin_trap();", "run: ./p > part && mv part out\noutputs: [out]\n");
  EXPECT_EQ(answers("b --by file --bundle bug")["bundle"], "bug");
}

TEST_F(Bisect, AFaultOfTheLinkStepBlamesNoFile) {
  sides("CC: gcc, LDFLAGS: '-Wl,--defsym=chosen=one'",
        "CC: gcc, LDFLAGS: '-Wl,--defsym=chosen=two'");
  write("benchmarks/b/p.c",
        "int printf(const char*, ...), chosen(void);\n"
        "int one(void) { return 1; }\nint two(void) { return 2; }\n"
        "int main(void) { printf(\"%d.5\\n\", chosen()); }\n");
  write("rules/b.yaml", "build: $CC -c p.c; $CC p.o $LDFLAGS -o p\nrun: ./p\n");
  auto found = answers("b --by file");
  EXPECT_EQ(found["link"], true) << found;
  EXPECT_EQ(found["files"], Names{}) << found;
}

TEST_F(Bisect, NamesThePartOfClangsOptimizationThatCures) {
  write("benchmarks/b/p.c", R"(int printf(const char*, ...);
int main(void) {
#if defined __clang__ && !defined __NO_INLINE__
  printf("inlined\n");
#endif
  printf("%d.5\n", __FINITE_MATH_ONLY__);
}
)");
  write("rules/b.yaml", "build: $CC $CFLAGS p.c -o p\nrun: ./p\n");
  for (const auto& [reference, candidate, cure] :
       {std::tuple("CC: clang, CFLAGS: -O2", "CC: clang, CFLAGS: -O2 -ffast-math",
                   "-fno-finite-math-only"),
        std::tuple("CC: gcc, CFLAGS: -O2", "CC: clang, CFLAGS: -O2", "-fno-inline")}) {
    sides(reference, candidate);
    auto found = answers("b --by flag");
    EXPECT_EQ(found["cure"], Names{cure}) << found;
  }
}

TEST_F(Bisect, ACompilersCrashIsTheToolchainsFaultButARefusalMayBeRight) {
  sides("CC: gcc", "CC: $ASSAY_PROJECT/cc");
  write("benchmarks/b/p.c", "int puts(const char*);\nint main(void) { puts(\"1.5\"); }\n");
  write("rules/b.yaml", "build: $CC p.c -o p\nrun: ./p\n");
  const auto compiler_says = [&](const std::string& message) {
    write("cc", "#!/bin/sh\ncase \"$*\" in *p.c*) echo 'p.c:2:1: " + message +
                    "' >&2; exit 1 ;; esac\nexec gcc \"$@\"\n");
    shell("chmod +x cc");
  };
  compiler_says("internal compiler error: in fold, at fold.cc:12");
  auto found = answers("b --by cause");
  EXPECT_EQ(found["cause"], "toolchain") << found;
  EXPECT_THAT(found["evidence"].dump(),
              ::testing::AllOf(HasSubstr("the compiler itself failed: "), HasSubstr("fold.cc:12")));
  compiler_says("error: expected a type");
  EXPECT_THAT(answers("b --by cause", 1)["skipped"].dump(), HasSubstr("may be right to refuse"));
}

TEST_F(Bisect, AFaultOfRoundingEndsWithThePolicyThatAllowsIt) {
  sides("CC: gcc, CFLAGS: -O3", "CC: gcc, CFLAGS: -O3 -ffast-math");
  write("benchmarks/b/p.c", R"(int printf(const char*, ...);
float terms[4000];
int main(void) {
  volatile int count = 4000;
  const int n = count;
  for (int i = 0; i < n; ++i) terms[i] = i % 7 * 0.1f;
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += terms[i];
  printf("%.9g\n", sum);
}
)");
  write("rules/b.yaml", "build: $CC $CFLAGS p.c -o p\nrun: ./p\n");
  EXPECT_THAT(assay("bisect b --by cause").out,
              ::testing::ContainsRegex("next +current: [{]policy: rounding, why: "));
}

TEST_F(Bisect, WarnsOfEachFileOfABundleThatHoldsAValueFromTheCaller) {
  sides("CC: gcc, N: 1, KEY: $LICENCE", "CC: gcc, N: 2, KEY: $LICENCE");
  write("benchmarks/b/p.c",
        "int printf(const char*, ...);\nint KEY;\nint main(void) { printf(\"%d.5\\n\", N); }\n");
  write("rules/b.yaml", "build: $CC -DN=$N -DKEY=$KEY p.c -o p\nrun: ./p\n");
  const Outcome outcome = shell("LICENCE=made_up_licence assay bisect b --by file --bundle bug");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("bug/p.candidate.i holds the value of $LICENCE"));
  EXPECT_THAT(outcome.err, HasSubstr("bug/p.reference.i holds the value of $LICENCE"));
  EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("README")));
}

TEST_F(Bisect, AProgramThatPrintsItsFlagsIsNoFaultOfTheToolchain) {
  program("", "run: ./p; echo \"built by $CC $CFLAGS\"\n");
  auto found = answers("b --by cause", 1);
  EXPECT_FALSE(found.contains("cause")) << found;
  EXPECT_THAT(found["skipped"][0]["reason"].dump(), HasSubstr("next: assay suggest b"));
  EXPECT_THAT(answers("b --by cause --bundle bug", 2)["skipped"].back()["reason"].dump(),
              HasSubstr("only prints its toolchain"));
}

TEST_F(Bisect, AReferenceThatFailsOrVariesIsTrouble) {
  sides("N: 1", "N: 2");
  for (const char* run : {"exit 3", "echo $$.5"}) {
    write("rules/b.yaml", std::string("run: ") + run + "\n");
    const Outcome outcome = assay("bisect b");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("the reference"));
  }
}

TEST_F(Bisect, CtrlCLeavesWhatIsKnown) {
  sides("A: 1, B: 1", "A: 2, B: 2");
  // Only a probe has one variable from each side.
  write("rules/b.yaml", "run: if [ $A != $B ]; then kill -TERM $PPID; sleep 60; fi; echo $B.5\n");
  const Outcome outcome = shell("assay bisect b --by flag,file; true");
  EXPECT_THAT(outcome.out, HasSubstr("skipped: interrupted at flag: "));
  EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
}

}  // namespace
}  // namespace assay::testing
