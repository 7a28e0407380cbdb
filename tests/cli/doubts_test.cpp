#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Doubts : public Results {
 protected:
  // The rule is unproven for this reason alone, and agrees once it allows that.
  void expect_doubt(const std::string& kind, const std::string& text) const {
    SCOPED_TRACE(kind);
    rule(text);
    const auto doubted = all().back();
    EXPECT_EQ(doubted["verdict"], "unproven");
    EXPECT_EQ(doubted["status"], 1);
    EXPECT_THAT(warnings(doubted), HasSubstr(kind));
    EXPECT_THAT(doubted["reason"].get<std::string>(), HasSubstr("allow: {" + kind + ": WHY}"));
    EXPECT_EQ(assay("baseline accept --why first").status, 1);
    EXPECT_EQ(all("--rejudge").back()["verdict"], "unproven");

    rule(text + "allow: {" + kind + ": it is meant}\n");
    const Outcome allowed = assay("run");
    EXPECT_EQ(allowed.status, 0) << allowed.out;
    EXPECT_THAT(allowed.out, HasSubstr("it is meant"));
  }

  void expect_none(const std::string& text) const {
    rule(text);
    const Outcome outcome = assay("run");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }

  void compilers(const std::string& ref, const std::string& candidate) const {
    write("rules/suite.yaml", "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {" + ref +
                                  "}}\n  new: {env: {" + candidate + "}}\n");
    write("benchmarks/b/p.c", "#include <stdio.h>\nint main(void) { puts(\"1.5\"); }\n");
  }
};

TEST_F(Doubts, FlagsThatNeverReachTheBuild) {
  compilers("CFLAGS: -O1", "CFLAGS: -O2");
  expect_doubt("unused-toolchain", "build: cc p.c -o p\nrun: ./p\n");
}

TEST_F(Doubts, ACompilerThatIsNeverCalledBesideFlagsThatAreUsed) {
  write("benchmarks/b/Makefile", "CC = cc\np: p.c\n");
  for (const std::string flags : {"-O1 -g", "-O0"}) {
    compilers("CC: cc, CFLAGS: -O1", "CC: /no/such/cc, CFLAGS: " + flags);
    expect_doubt("unused-toolchain", "build: make\nrun: ./p\n");
  }
}

TEST_F(Doubts, ACompilerThatIsHandedToAMakefileThatCallsItsOwn) {
  compilers("CC: gcc, CFLAGS: -O0", "CC: cc, CFLAGS: -O2");
  const std::string text = "build: make CC=\"$CC\"\nrun: ./p\n";
  write("benchmarks/b/Makefile", "p: p.c\n\t$(CC) $(CFLAGS) p.c -o p\n");
  expect_none(text);
  write("benchmarks/b/Makefile", "p: p.c\n\tgcc $(CFLAGS) p.c -o p\n");
  const auto result = one();
  EXPECT_EQ(result["verdict"], "unproven");
  EXPECT_THAT(result["reason"].get<std::string>(), HasSubstr(R"(make CC="$CC" CFLAGS="$CFLAGS")"));
}

TEST_F(Doubts, TheCompilerOfALanguageThatTheSourceLacksVouchesForNoOther) {
  compilers("CC: gcc, CXX: g++, CXXFLAGS: -O0", "CC: cc, CXX: c++, CXXFLAGS: -O2");
  ASSERT_EQ(shell("mv benchmarks/b/p.c benchmarks/b/p.cpp").status, 0);
  rule("build: $CC --version && g++ $CXXFLAGS p.cpp -o p\nrun: ./p\n");
  EXPECT_EQ(each("verdict"), "unproven");
}

TEST_F(Doubts, ACompilerMayCompileAnotherLanguage) {
  compilers("CC: gcc, CXX: g++, CXXFLAGS: -O0", "CC: cc, CXX: c++, CXXFLAGS: -O2");
  write("benchmarks/b/Makefile", "p: p.c\n\t$(CXX) $(CXXFLAGS) p.c -o p\n");
  expect_none("build: make\nrun: ./p\n");
  expect_none("build: $CXX $CXXFLAGS p.c -o p\nrun: ./p\n");
}

TEST_F(Doubts, ASourceCountsOnStandardInputAndInAFolderOfAnyName) {
  compilers("CC: gcc", "CC: cc");
  write("benchmarks/b/conftests/p.c", read("benchmarks/b/p.c"));
  expect_none("build: env $CC -x c - -o p < p.c\nrun: ./p\n");
  expect_none("build: env $CC conftests/p.c -o p\nrun: ./p\n");
}

TEST_F(Doubts, ACompilerThatIsOnlyNamedAskedOrTriedOut) {
  compilers("CC: gcc, CFLAGS: -O0", "CC: cc, CFLAGS: -O2");
  write("benchmarks/b/Makefile", "p: p.c\n\tgcc $(CFLAGS) p.c -o p\n");
  write("benchmarks/b/new", "include Makefile\n");
  write("benchmarks/b/ref", "include Makefile\n");
  for (const std::string build :
       {R"(make COMPILER="${CC}")", R"(echo "$CC" p.c; make)", "$CC --version > cc.txt && make",
        "$(echo $CC) -E p.c && make", "PATH=/usr/bin:/bin; env $CC --version && make",
        "cp p.c conftest.c && $(echo $CC) conftest.c && make", "make -f $ASSAY_VARIANT",
        "gcc -c $CFLAGS p.c && make -f /dev/null p"}) {
    rule("build: " + build + "\nrun: ./p\n");
    EXPECT_EQ(each("verdict"), "unproven") << build;
  }
}

TEST_F(Doubts, AnIgnoredCompilerInAProjectWithABlankInItsPath) {
  compilers("CC: gcc", "CC: cc");
  write("benchmarks/b/Makefile", "p: p.c\n\tgcc p.c -o p\n");
  rule("build: make CC=$CC\nrun: ./p\n");
  const Outcome outcome = shell("mkdir 'a b'; mv rules benchmarks 'a b'; assay -C 'a b' run");
  EXPECT_THAT(outcome.out, HasSubstr("which the build ignores"));
}

TEST_F(Doubts, ACompilerThatCMakeTriesOutAndTheProjectReplaces) {
  compilers("CC: gcc", "CC: cc");
  write("benchmarks/b/CMakeLists.txt", "project(p C)\nadd_executable(p p.c)\n");
  expect_none("build: cmake . && make\nrun: ./p\n");
  write("benchmarks/b/CMakeLists.txt",
        "project(p C)\nset(CMAKE_C_COMPILER gcc)\nadd_executable(p p.c)\n");
  EXPECT_THAT(each("reason"), HasSubstr("configure it afresh"));
  compilers("CC: gcc", "");
  EXPECT_EQ(each("verdict"), "unproven");
}

TEST_F(Doubts, TheSpoiledBuildSparesWhatTheRealOneInstalled) {
  compilers("CFLAGS: -O0", "CFLAGS: -O2");
  write("benchmarks/b/Makefile", "all:\n\trm -f $(TO)\n\tcc $(CFLAGS) p.c -o p\n\tcp p $(TO)\n");
  expect_none(
      "build: make TO=$ASSAY_PROJECT/$ASSAY_VARIANT\nrun: $ASSAY_PROJECT/$ASSAY_VARIANT\n"
      "purpose: both\ntiming: {max_runs: 3}\n");
}

TEST_F(Doubts, AnIgnoredToolchainBesideATimeStamp) {
  write(
      "benchmarks/b/Makefile",
      "CC = cc\nCFLAGS = -O1\np: p.c\n\t$(CC) $(CFLAGS) p.c stamp.c -DNOW=$$(date +%N)1.0 -o p\n");
  write("benchmarks/b/stamp.c", "double built = NOW;\n");
  for (const char* candidate : {"CC: /no/such/cc, CFLAGS: -O1", "CC: cc, CFLAGS: -O2"}) {
    compilers("CC: cc, CFLAGS: -O1", candidate);
    expect_doubt("unused-toolchain", "build: make\nrun: ./p\n");
  }
  expect_none("build: make -e\nrun: ./p\n");
}

TEST_F(Doubts, ButNotUnusedFlagsBesideAnotherVariableThatChangesTheProgram) {
  compilers("LEVEL: -O0, LDFLAGS: -s", "LEVEL: -O2");
  expect_none("build: cc $LEVEL p.c -o p\nrun: ./p\n");
}

TEST_F(Doubts, NorACompilerBesideAnotherThatBuildsOtherCode) {
  compilers("CC: gcc, CXX: g++, WRAPPED: gcc", "CC: cc, CXX: g++ -O2, WRAPPED: gcc -O2");
  for (const std::string build : {"$CXX p.c -o p", "$WRAPPED p.c -o p"})
    expect_none("build: " + build + "\nrun: ./p\n");
  write("benchmarks/b/bad.c", "int x = ;\n");
  expect_none("build: '! $CC -fsyntax-only bad.c'\n");
}

TEST_F(Doubts, AnIgnoredCompilerInATestThatLeavesNoObject) {
  compilers("CC: gcc", "CC: cc");
  rule("build: gcc -fsyntax-only p.c\n");
  EXPECT_EQ(one()["verdict"], "unproven");
  rule("build: $CC -fsyntax-only p.c\n");
  EXPECT_EQ(one()["verdict"], "pass");
  EXPECT_EQ(warnings(one()), "");
}

TEST_F(Doubts, FlagsThatCMakeTriesOutAndTheProjectDrops) {
  compilers("CFLAGS: -O1", "CFLAGS: -O1 -Wall");
  const std::string text = "build: cmake . && make\nrun: ./p\n";
  write("benchmarks/b/CMakeLists.txt", "project(p C)\nadd_executable(p p.c)\n");
  expect_none(text);
  write("benchmarks/b/CMakeLists.txt",
        "project(p C)\nset(CMAKE_C_FLAGS -O2)\nadd_executable(p p.c)\n");
  EXPECT_EQ(each("verdict"), "unproven");
}

TEST_F(Doubts, AProgramThatBothBuildsInstallInOnePlace) {
  const std::string build =
      "build: install /bin/echo $ASSAY_PROJECT/$SIDE; mv $ASSAY_PROJECT/$SIDE $ASSAY_PROJECT/p\n";
  expect_doubt("shared-folder", build + "run: $ASSAY_PROJECT/p 1.5\n");
  expect_doubt("shared-folder", build + "run: cd $ASSAY_PROJECT && ./p 1.5\n");
}

TEST_F(Doubts, ButNotFlagsThatGiveTheSameBytes) {
  compilers("CFLAGS: -O1", "CFLAGS: -O1 -Wall");
  rule("build: cc $CFLAGS p.c -o p\nrun: ./p\n");
  const auto result = one();
  EXPECT_EQ(result["verdict"], "no-baseline");
  EXPECT_EQ(warnings(result), "");
}

TEST_F(Doubts, NorThoseOfALanguageThatTheSourceLacks) {
  compilers("FFLAGS: -O1", "FFLAGS: -O2");
  expect_none("build: cc p.c -o p\nrun: ./p\n");
}

TEST_F(Doubts, WhatBothSidesPrintAlike) {
  expect_doubt("sanitizer", "run: \"echo 1.5; echo 'a.c:1:2: runtime error: overflow' >&2\"\n");
  expect_doubt("overflow", "run: echo 'energy 1.5 ********'\n");
}

TEST_F(Doubts, AnOverflowIsToldFromALabelAndABanner) {
  rule(kPrint);
  for (const auto& [text, verdict] : {std::pair("   1.500\n********\n", "unproven"),
                                      {"********\n   1.500\n", "unproven"},
                                      {"norm 1.5 -inf\n", "unproven"},
                                      {"************\n   1.500\n", "no-baseline"},
                                      {"L-inf error 1.5\n", "no-baseline"},
                                      {"Infinity norm 1.5\ninf-norm: 2.5\n", "no-baseline"},
                                      {"WEB-INF/web.xml 1.5\n", "no-baseline"},
                                      {"x=-inf 1.5\n", "unproven"},
                                      {"1.5 energy-Infinity\n", "unproven"},
                                      {"[INF] x = 1.5\n", "no-baseline"}}) {
    prints(text, text);
    EXPECT_EQ(each("verdict"), verdict) << text;
  }
}

TEST_F(Doubts, AnOverflowThatTheGoldenFileHasTooIsNone) {
  write("benchmarks/b/gold", "energy 1.5 ********\n");
  expect_none("run: cat gold\ngolden: gold\n");
}

TEST_F(Doubts, WhatStepsHide) {
  expect_doubt("open-scope",
               "run: printf '1.5\\nTimers\\nEnd\\nTimers\\n2.5\\n'\n"
               "normalize: [{drop: ., from: ^Timers, until: ^End}]\n");
  expect_doubt(
      "emptied-output",
      "run: echo 1.5; echo t 2.5 > log\noutputs: [stdout, log]\nnormalize: [{drop: ^t}]\n");
  expect_doubt("whole-line",
               "run: echo time 1.5 energy 2.5\ncurrent: {policy: tolerance, abs: 1e-9, why: x, "
               "lines: [{match: 'time (\\S+)', abs: 9}]}\n");
}

TEST_F(Doubts, AFieldThatIsNeverFoundWhileTheGeneralBoundsAbsorb) {
  const std::string bounds =
      "current: {policy: tolerance, rel: 0.1, why: x, fields: [{name: Enrgy, rel: 1e-12}]}\n";
  prints("Energy = 1.50\n", "Energy = 1.51\n");
  expect_doubt("dead-field", kPrint + bounds);
  prints("Energy = 1.50\n", "Energy = 1.50\n");
  expect_none(kPrint + bounds);
}

TEST_F(Doubts, CasesThatAllPrintTheSame) {
  expect_doubt("same-output", "each: {SIZE: [1, 2]}\nrun: echo 1.5\n");
  expect_none("each: {SIZE: [1, 2]}\nrun: echo 1.5; true $SIZE\n");
  expect_none("each: {OMP_NUM_THREADS: [1, 2]}\nrun: echo 1.5\n");
}

TEST_F(Doubts, TheNameOfAGoldenFileUsesNoVariable) {
  for (const std::string level : {"O0", "O3"}) write("benchmarks/b/" + level + ".out", "1.5\n");
  write("benchmarks/b/build.sh", "[ $SIDE${OPT-} = newO3 ] && echo 9.5 > p || echo 1.5 > p\n");
  const std::string start = "each: {OPT: [O0, O3]}\nbuild: sh build.sh\nrun: cat p\n";
  rule(start + "golden: $ASSAY_CASE.out\n");
  EXPECT_EQ(all().at(1)["verdict"], "mismatch");
  rule(start + "golden: $OPT.out\n");
  EXPECT_EQ(verdicts(), "unproven unproven");
}

TEST_F(Doubts, AShardIsNotAcceptedBeforeItsDoubtIsSettled) {
  rule("each: {SIZE: [1, 2]}\nrun: echo 1.5\n");
  ASSERT_EQ(assay("run --shard 1/2 --json 1.json").status, 0);
  const Outcome accepted = assay("baseline accept --why first");
  EXPECT_EQ(accepted.status, 1);
  EXPECT_THAT(accepted.out + accepted.err, HasSubstr("merge the shards first"));
}

TEST_F(Doubts, CasesAreHeldAgainstEachOtherWhenShardsAreMerged) {
  rule("each: {SIZE: [1, 2]}\nrun: echo 1.5\n");
  const Outcome merged = shell(
      "for i in 1 2; do assay run --shard $i/2 --json $i.json >&2; done\n"
      "assay merge 1.json 2.json --json -");
  EXPECT_EQ(merged.status, 1);
  EXPECT_EQ(merged.json()["summary"]["unproven"], 2);
}

TEST_F(Doubts, AResultInAFileThatIsNotCompared) {
  expect_doubt("uncompared-file", "run: echo $SIDE > result; echo done 1.5\n");
  expect_none("run: date +%N > log; echo done 1.5\n");
  expect_none("run: echo $SIDE > log; seq 10\n");
}

TEST_F(Doubts, AnUnprovenResultIsNotTimedAndGitSkipsIt) {
  rule("purpose: both\nrun: echo 'energy 1.5 ********'\n");
  EXPECT_TRUE(one()["timing"].is_null());
  EXPECT_EQ(assay("run --git-bisect").status, 125);
}

TEST_F(Doubts, AnAllowanceNeedsAKnownKindAndAReason) {
  for (const char* allowance : {"{sanitiser: known}", "{sanitizer: ''}", "{thin-output: known}"}) {
    rule("run: echo 1.5\nallow: " + std::string(allowance) + "\n");
    const Outcome outcome = assay("run");
    EXPECT_EQ(outcome.status, 2) << allowance;
    EXPECT_THAT(outcome.err, HasSubstr("b.yaml:2")) << allowance;
  }
}

}  // namespace
}  // namespace assay::testing
