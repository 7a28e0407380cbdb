#include <map>

#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

// Lines 4 to 7 have one mutant each. That of line 10 does not change the executable, and that of
// line 8 does not compile.
constexpr const char* kProgram = R"(#include <stdio.h>
#define SHOW printf("shown %d\nmasked %d\nrough %f\nexact 9.5\n", shown, masked, 1 + rough)
#define MAIN int main(void) { SHOW; }
int shown = 1;
int masked = 2;
double rough = 1e-5;
int unseen = 4;
_Static_assert(!0, "");
#if 0
int absent = 5;
#endif
MAIN
)";

class AuditCommand : public Sandbox {
 protected:
  AuditCommand() {
    write("rules/suite.yaml", "reference: a\nvariants: {a: {env: {CC: cc}}}\n");
    write("benchmarks/bench/main.c", kProgram);
  }

  void write_rule(const std::string& keys) const {
    write("rules/bench.yaml", "build: $CC main.c -o main\n" + keys);
  }
};

TEST_F(AuditCommand, SaysWhyEachSurvivorGotThroughUntilItIsAccepted) {
  const std::string keys =
      "run: ./main\nnormalize: [{mask: 'masked (.*)'}]\n"
      "current: {policy: tolerance, abs: 0.001, why: rounding}\n";
  write_rule(keys + "audit: {mutate: ['*.c']}\n");
  const Outcome outcome = assay("audit --json -");
  ASSERT_EQ(outcome.status, 1) << outcome.err;
  const auto report = outcome.json()["benchmarks"][0];
  EXPECT_EQ(report["killed"], 1);
  EXPECT_EQ(report["uncounted"], 2);
  EXPECT_EQ(report["findings"][0]["kind"], "hides-stable-numbers");
  std::map<int, std::string> covers;
  nlohmann::json accept = {{{"id", report["findings"][0]["id"]}, {"why", "a setting"}},
                           {{"id", "m0123456789"}, {"why", "long gone"}}};
  for (const auto& survivor : report["survivors"]) {
    covers[survivor["line"]] = survivor["cover"];
    accept.push_back({{"id", survivor["id"]}, {"why", "not a result"}});
  }
  EXPECT_THAT(covers, ElementsAre(Pair(5, "step"), Pair(6, "tolerance"), Pair(7, "not-shown")));
  EXPECT_EQ(read("benchmarks/bench/main.c"), kProgram);

  write("benchmarks/bench/main.c", std::string("/* moved */\n") + kProgram);
  write_rule(keys + "audit: {mutate: ['*.c'], accept: " + accept.dump() + "}\n");
  const Outcome accepted = assay("audit");
  EXPECT_EQ(accepted.status, 0) << accepted.out;
  EXPECT_THAT(accepted.out, HasSubstr("1 of 4 mutants killed; 4 accepted"));
  EXPECT_THAT(accepted.out, HasSubstr("'m0123456789' matches nothing"));
  EXPECT_EQ(shell("ls .assay/runs").out, "");
}

TEST_F(AuditCommand, EndsAMutantThatHangsAndStopsAtTheNumberAskedFor) {
  write("benchmarks/bench/main.c", "int hang = 0, too = 0, also = 0;\n#include \"rest.h\"\n");
  write("benchmarks/bench/rest.h",
        "#include <unistd.h>\nint main(void) { if (hang + too + also) pause(); }\n");
  write_rule("run: ./main; echo 1.5\naudit: {mutate: [main.c]}\n");
  const Outcome outcome = assay("audit --mutants 2 -j 2 --json -");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["benchmarks"][0]["killed"], 2);
}

TEST_F(AuditCommand, FindsALooseBaselineTolerance) {
  write_rule("run: ./main\nbaseline: {policy: tolerance, rel: 0.05}\n");
  const Outcome outcome = assay("audit");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("loose-tolerance"));
  EXPECT_THAT(outcome.out, HasSubstr("rules/bench.yaml:3: under the tolerance of 'baseline'"));
}

TEST_F(AuditCommand, JudgesStepsAndMutantsUnderAPolicyThatNamesItsCandidates) {
  write("rules/suite.yaml", "reference: a\nvariants: {a: {env: {CC: cc}}, b: {env: {CC: cc}}}\n");
  write_rule(
      "run: ./main\nnormalize: [{mask: 'masked (.*)'}]\naudit: {mutate: ['*.c']}\n"
      "current: [{policy: normalized, candidates: [b]}, {policy: exact}]\n");
  const auto report = assay("audit --json -").json()["benchmarks"][0];
  ASSERT_EQ(report["findings"].size(), 1U) << report;
  EXPECT_EQ(report["survivors"][0]["cover"], "step") << report;
}

TEST_F(AuditCommand, ReportsADroppedFieldThatNoRunChanges) {
  write("rules/bench.yaml", R"(run: |
  echo "{\"sum\": 1.5, \"mass\": 2.5, \"took\": $(date +%N | tr 0 1)}" > out.json
outputs: [{file: out.json, format: json}]
normalize: [{drop_field: took}, {drop_field: mass}]
)");
  const auto findings = assay("audit bench --json -").json()["benchmarks"][0]["findings"];
  ASSERT_EQ(findings.size(), 1U) << findings;
  EXPECT_THAT(findings[0]["message"].get<std::string>(), HasSubstr("2.5 at out.json: mass"));
}

TEST_F(AuditCommand, NeverCallsCleanWhatItCouldNotJudge) {
  write("benchmarks/bench/data/lib.c", "int x = 1;\n");
  const std::map<std::string, std::pair<std::string, std::string>> cases = {
      {"fails", {"run: ./main; exit 1", "exited"}},
      {"moves", {"run: echo >> $ASSAY_PROJECT/n; wc -l < $ASSAY_PROJECT/n", "unstable"}},
      {"silent", {"run: echo done", "no number"}},
      {"folder", {"run: pwd | cksum\naudit: {mutate: [main.c]}", "built again"}},
      {"no-file", {"run: ./main\naudit: {mutate: ['*.cu']}", "matches no C"}},
      {"unbuilt", {"run: ./main\naudit: {mutate: [data/lib.c]}", "other executables"}},
      {"linked", {"run: ./main\nlink: [data]\naudit: {mutate: [data/lib.c]}", "linked"}},
      {"skipped", {"run: ./main\nskip: later", "nothing was audited"}}};
  for (const auto& [name, rule] : cases) {
    write("rules/" + name + ".yaml",
          "source: benchmarks/bench\nbuild: $CC main.c -o main\n" + rule.first);
  }
  // Side by side, since each waits a second between its runs.
  shell(
      "for r in rules/*.yaml; do n=$(basename $r .yaml); (assay audit $n; echo status $?) &> "
      "$n.log & done; wait");
  for (const auto& [name, rule] : cases) {
    EXPECT_THAT(read(name + ".log"), HasSubstr(rule.second)) << name;
    EXPECT_THAT(read(name + ".log"), HasSubstr("status 2")) << name;
  }
  EXPECT_EQ(read("benchmarks/bench/data/lib.c"), "int x = 1;\n");
}

TEST_F(AuditCommand, AClockThatTurnsDuringTheAuditKillsNoMutant) {
  // Its minute turns with the third build: the first mutant's.
  write("rules/bench.yaml",
        "build: $CC main.c -o main; echo >> $ASSAY_PROJECT/builds\n"
        "run: echo 1.5; echo minute $(($(wc -l < $ASSAY_PROJECT/builds) > 2))\n"
        "audit: {mutate: ['*.c']}\n");
  const Outcome outcome = assay("audit --mutants 2");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("minute 1"));
}

}  // namespace
}  // namespace assay::testing
