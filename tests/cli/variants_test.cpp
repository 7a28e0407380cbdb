#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using Variants = Results;

constexpr const char* kCommit =
    "git add -A; git -c user.name=t -c user.email=t@example.org commit -qm x";

TEST_F(Variants, AMatrixIsPickedByGroupOrGlob) {
  write("rules/suite.yaml",
        "reference: m/a-O0\ncandidates: [m]\nvariants:\n  m: {each: {C: [a, b], O: [-O0, -O2]}, "
        "env: {F: $O -g}}\n");
  rule("run: test \"$C $F\" = 'b -O2 -g' && echo 2.5 || echo 1.5\n");
  EXPECT_EQ(each("candidate"), "m/a-O2 m/b-O0 m/b-O2");
  EXPECT_EQ(each("verdict", "--candidate 'm/b-*'"), "no-baseline mismatch");
}

TEST_F(Variants, AgainstARevisionLeavesTheWorkingTreeAlone) {
  write("common/value", "1.5\n");
  rule("run: cat value\nvariants: [ref]\n");
  shell(std::string("mkdir -p benchmarks/b; ln -s ../../common/value benchmarks/b; git init -q; ") +
        kCommit);
  EXPECT_EQ(each("verdict", "--against HEAD"), "no-baseline");
  write("common/value", "2.5\n");
  const auto first = one("--against HEAD")["current"]["first"];
  EXPECT_EQ(first["expected"], "1.5");
  EXPECT_EQ(first["actual"], "2.5");
  EXPECT_EQ(each("verdict", "--rejudge"), "mismatch");
  EXPECT_EQ(shell("git status --short").out, " M common/value\n");
}

TEST_F(Variants, ARevisionNeedsASourceInGit) {
  write("benchmarks/b/value", "1.5\n");
  rule("run: cat value\n");
  EXPECT_THAT(shell("GIT_CEILING_DIRECTORIES=$(dirname $PWD) assay run --against HEAD").err,
              HasSubstr("is not in git"));
  shell(std::string("git init -q; ") + kCommit);
  EXPECT_THAT(assay("run --against absent").err, HasSubstr("no revision 'absent'"));
  write("benchmarks/c/value", "1.5\n");
  rule("run: cat value\n", "c");
  EXPECT_EQ(each("verdict", "--against HEAD"), "no-baseline error");
}

TEST_F(Variants, ALauncherGetsAPlainProgramDirectly) {
  write("rules/suite.yaml",
        "reference: ref\nvariants:\n  ref: {env: {N: 7}, launcher: printf '%s|'}\n");
  const std::pair<const char*, const char*> rows[] = {
      {"./p $N 'a $b' \"${N}x\" k=1", "./p|7|a $b|7x|k=1|"},
      {"./p $RANK", "bash|"},
      {"./p ${RANK:-0}", "bash|"},
      {"A=1 ./p", "bash|"},
      {"./p > out", "bash|"},
      {"./p *.in", "bash|"},
      {"cd x", "bash|"},
      {"./p; ./q", "bash|"},
      {"./p $(date)", "bash|"}};
  for (const auto& [run, start] : rows) {
    rule(std::string("run: ") + run + "\nexpect: {match: never}\n");
    EXPECT_THAT(one()["log"].get<std::string>(), ::testing::StartsWith(start)) << run;
  }
}

TEST_F(Variants, ARevisionHasItsOwnLinkedDataAndNoPinsOfOtherToolchains) {
  write("benchmarks/b/data/value", "1.5\n");
  write("common/value", "1.5\n");
  rule("link: [data]\nrun: cat data/value\nknown_failure: {verdict: mismatch, why: x}\n");
  rule("run: cat value\n", "c");
  shell(std::string("mkdir benchmarks/c; ln -s $PWD/common/value benchmarks/c; git init -q; ") +
        kCommit);
  write("benchmarks/b/data/value", "2.5\n");
  write("common/value", "2.5\n");
  EXPECT_EQ(each("verdict", "--against HEAD"), "mismatch mismatch");
  EXPECT_THAT(assay("run --failed").err, HasSubstr("--against HEAD"));
}

TEST_F(Variants, AVariableThatALaunchersScriptSetsIsNotTakenFromTheCaller) {
  write("wrap", "#!/bin/sh\nexport OPT=2.5\nexec \"$@\"\n");
  write("rules/suite.yaml",
        "reference: a\ncandidates: [b]\nvariants: {a: {}, b: {launcher: $ASSAY_PROJECT/wrap}}\n");
  rule("run: /bin/echo $OPT\n");
  EXPECT_EQ(shell("chmod +x wrap; OPT=1.5 assay run").status, 1);
}

}  // namespace
}  // namespace assay::testing
