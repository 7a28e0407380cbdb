#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using Cases = Results;

TEST_F(Cases, EveryCombinationIsABenchmarkNamedByItsValues) {
  write("benchmarks/b/in/a.b.txt", "");
  rule(
      "each: {F: 'in/*', OPT: [-O2, --fast], N: -1..0}\nrun: echo $F $OPT $N.5\ncases: {'*fast*': "
      "{skip: slow}}\n");
  EXPECT_EQ(each("benchmark"),
            "b/in/a.b-O2-0 b/in/a.b-O2-minus1 b/in/a.b-fast-0 b/in/a.b-fast-minus1");
  EXPECT_EQ(each("verdict"), "no-baseline no-baseline skipped skipped");
}

TEST_F(Cases, AMistakeNamesItsLine) {
  write("benchmarks/b/a.c", "");
  write("benchmarks/b/a.cpp", "");
  const std::pair<const char*, const char*> rows[] = {
      {"each: {F: '*.f90'}", "matches nothing"},
      {"each: {F: 'a.*'}", "two cases would have the name 'a'"},
      {"each: {A: 1..1000, B: 1..1000}", "limit of 100000"},
      {"each: {N: 3..1}", "is empty"},
      {"cases: {x: {}}", "needs 'each'"},
      {"cases: {7: {}}\neach: {N: [1]}", "matches no case"},
      {"each: {SIDE: [a]}", "on which the variants differ"},
      {"run_env: {SIDE: a}", "on which the variants differ"},
      {"each: [{name: a, N: 1}, {name: b, N: 2, SIDE: a}]", "on which the variants differ"},
      {"env: {N: 1}\neach: {N: [1, 4]}", "which 'each' sets"},
      {"run_env: {N: 1}\neach: [{name: a}, {name: b, N: 5}]", "which 'each' sets"},
      {"golden: $ASSAY_CASE.out\neach: {N: [1]}", "no golden file"},
      {"copy: [a.h]", "names nothing"},
      {"dir: $D\neach: {D: [..]}", "does not stay inside"}};
  for (const auto& [keys, message] : rows) {
    rule("run: echo 1.5\n" + std::string(keys) + "\n");
    const std::string err = assay("run").err;
    EXPECT_THAT(err, HasSubstr("rules/b.yaml:2: ")) << keys;
    EXPECT_THAT(err, HasSubstr(message));
  }
}

TEST_F(Cases, AnEnvMayGiveADefaultForAVariableThatOnlySomeRowsSet) {
  rule("env: {N: '${N:-10}'}\neach: [{name: a}, {name: b, N: 5}]\nrun: echo $N.5\n");
  save_baselines();
  EXPECT_EQ(read("baselines/default/b/a/default/stdout"), "10.5\n");
  EXPECT_EQ(read("baselines/default/b/b/default/stdout"), "5.5\n");
}

TEST_F(Cases, AFilesNameIsNeitherShellTextNorAGlob) {
  write("benchmarks/b/$(touch x) $HOME [a].in", "1.5\n");
  write("benchmarks/b/$(touch x) $HOME a.in", "2.5\n");
  rule(
      "each: {F: '*.in'}\ncopy: [$F]\nstdin: $F\nrun: test $(ls | wc -l) = 1; cat > "
      "\"$F.out\"\noutputs: [$F.out]\n");
  save_baselines();
  EXPECT_EQ(each("verdict"), "pass pass");
  EXPECT_EQ(each("verdict", "'b/$(touch x) $HOME [a]'"), "pass");
}

TEST_F(Cases, ABuildIsSharedAcrossRulesUnlessItNamesTheVariable) {
  const std::string build = "build: echo >> $ASSAY_PROJECT/builds\n";
  rule(build + "each: {N: 1..3}\nrun: echo $N.5\n");
  rule(build + "modes: {x: {run_env: {T: 1}}, y: {run_env: {T: 2}}}\nrun: echo $T.5\n", "c");
  rule(
      "build: echo ${N%x}$((M)) >> $ASSAY_PROJECT/own\neach: {N: 1..2, M: [7], K: [a, b]}\nrun: "
      "echo $K 1.5\n",
      "d");
  EXPECT_EQ(assay("list --json -").json()["builds"], 6);
  EXPECT_EQ(assay("run -j 1").status, 0);
  EXPECT_EQ(read("builds"), "\n\n");
  EXPECT_EQ(read("own"), "17\n17\n27\n27\n");
}

TEST_F(Cases, WhatOneDoesToItsFolderNeverReachesAnother) {
  rule(
      "each: {N: 1..6}\nbuild: mkdir d; echo 1 > d/a; echo 2 > b; echo 3 > c; ln -s b l\n"
      "run: test \"$(cat d/a b c l; ls; ls -l c | cut -c1-4)\" = \"$(printf '%s\\n' 1 2 3 2 b c d "
      "l -rw-)\";"
      " echo 9 > b; rm -r d l; touch d new; chmod +x c; echo $N.5\n");
  EXPECT_EQ(assay("run -j 2 --json -").json()["summary"]["no-baseline"], 6);
}

TEST_F(Cases, APathThatTheBuildBakedInLeadsToTheCasesOwnCopy) {
  write("benchmarks/b/p.c",
        "#include <stdio.h>\nint main(void) { return !freopen(DIR \"/in\", \"r\", stdin) || "
        "printf(\"%c.5\\n\", getchar()) < 0; }\n");
  rule(
      "each: {N: 1..3}\nbuild: echo 0 > in; cc -DDIR=\\\"$PWD\\\" p.c -o p\nrun: echo $N > in; ./p "
      "| grep $N\n");
  EXPECT_EQ(each("verdict"), "no-baseline no-baseline no-baseline");
}

TEST_F(Cases, ThatAllPrintTheSameAreWarnedOf) {
  rule("each: {N: 1..3}\nrun: echo 1.5\n");
  EXPECT_EQ(warnings(one()), "same-output");
  rule("each: {N: 1..3}\nrun: echo $N.5\nnormalize: [{mask: '3'}]\n");
  EXPECT_EQ(warnings(one()), "") << "one case needs the step";
}

TEST_F(Cases, ShardsKeepABuildTogether) {
  for (const std::string name : {"a", "b"})
    rule("each: {N: 1..3}\nbuild: echo " + name + "\nrun: echo $N.5\n", name);
  EXPECT_EQ(each("benchmark", "--shard 1/2"), "a/1 a/2 a/3");
  EXPECT_EQ(each("benchmark", "--shard 2/2"), "b/1 b/2 b/3");
  for (int shard = 1; shard <= 4; ++shard)
    EXPECT_EQ(all("--shard " + std::to_string(shard) + "/4").size(), shard <= 2 ? 2 : 1);
}

TEST_F(Cases, CcacheServesOnlyAVariantThatAsksForItAndOnlyWithItsOwnObjects) {
  SKIP_UNLESS("command -v ccache", "ccache is not installed");
  write("benchmarks/b/p.c", "int main(void) { return 0; }\n");
  rule("build: ccache cc -g -c $PWD/p.c\nrun: echo 1.5\n");
  const auto misses_and_hits = [&] {
    return shell(
               "export CCACHE_DIR=$PWD/cache; (assay run -j 1; assay run -j 1) >&2; ccache "
               "--print-stats | awk '/^cache_miss/ { m = $2 } /_cache_hit/ { h += $2 } END { "
               "print m, h }'")
        .out;
  };
  EXPECT_EQ(misses_and_hits(), "0 0\n");
  write("rules/suite.yaml",
        "reference: a\ncandidates: [b]\nvariants: {a: {cache: true}, b: {cache: true}}\n");
  EXPECT_EQ(misses_and_hits(), "2 2\n");
}

TEST_F(Cases, ABuildWithChecksumsAndHardLinksWorksAsIfItWereTheirOwn) {
  rule("each: {N: 1..2}\nbuild: pwd > p; md5sum p > sum\nrun: md5sum -c sum; echo $N.5\n");
  rule(
      "each: {N: 1..3}\nbuild: touch a; ln a b\nrun: echo $N >> a; test $(cat b) = $N; echo $N.5\n",
      "c");
  EXPECT_EQ(assay("run -j 1 --json -").json()["summary"]["no-baseline"], 5);
}

TEST_F(Cases, AreFoundBehindALinkedFolder) {
  write("elsewhere/x.in", "1.5\n");
  shell("mkdir -p benchmarks/b; ln -s ../../elsewhere benchmarks/b/more");
  rule("each: {F: '*/*.in'}\ncopy: [$F]\nrun: cat $F\n");
  EXPECT_EQ(each("benchmark"), "b/more/x");
  EXPECT_EQ(each("verdict"), "no-baseline");
}

}  // namespace
}  // namespace assay::testing
