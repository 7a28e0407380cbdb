#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Metrics : public Results {
 protected:
  void amounts(const std::string& reference, const std::string& candidate,
               const std::string& more = "") const {
    write("rules/suite.yaml",
          "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {N: " + reference + "}" +
              more + "}\n  new: {env: {N: " + candidate + "}" + more + "}\n");
  }
};

const std::string kFillsMemory = "dd if=/dev/zero of=/dev/null count=1 status=none bs=${N}M";
const std::string kThreePairs = "min_runs: 3, max_runs: 3";

TEST_F(Metrics, MemoryGatesOnlyAsTheHeadlineAndIsInEveryReport) {
  amounts("40", "80");
  rule("run: " + kFillsMemory +
       "; echo took 5.000\npurpose: both\ntimer: {match: 'took (\\S+)', unit: s}\ntiming: {" +
       kThreePairs + "}\n");
  const Outcome timed = assay("run --max-slowdown 20 --markdown r.md --html r.html --lit r.lit");
  EXPECT_EQ(timed.status, 0);
  for (const std::string& text : {timed.out, shell("cat r.md").out, shell("cat r.html").out})
    EXPECT_THAT(text, HasSubstr("x more memory"));
  EXPECT_NEAR(shell("cat r.lit").json()["tests"][0]["metrics"]["memory"], 85e6, 5e6);

  const Outcome gated = assay("run --max-slowdown 20 --metric memory --json -");
  EXPECT_EQ(gated.status, 1);
  EXPECT_THAT(gated.json()["results"][0]["reason"].dump(), HasSubstr("over 20% more memory"));
  EXPECT_TRUE(gated.json()["news"]["newly_slower"].empty()) << "it is another series";
  EXPECT_THAT(assay("bisect b --slowdown --metric memory --by flag").out,
              ::testing::AllOf(HasSubstr("more memory"), HasSubstr("N=80")));
}

TEST_F(Metrics, ALauncherThatMayRunItElsewhereLeavesMemoryUnmeasured) {
  rule("run: echo 1.5\npurpose: both\ntiming: {metric: memory, " + kThreePairs + "}\n");
  write("remote", "#!/bin/sh\nexec \"$@\"\n");
  shell("chmod +x remote");
  amounts("1", "2", ", launcher: $ASSAY_PROJECT/remote");
  EXPECT_EQ(one()["timing"]["unmeasured"], std::vector{"memory"});
  amounts("1", "2", ", launcher: nice -n 1");
  EXPECT_EQ(one()["timing"]["metric"], "memory");
}

TEST_F(Metrics, InstructionsShowATenthOfAPercent) {
  amounts("10000000", "10010000");
  write("benchmarks/b/p.c",
        "#include <stdio.h>\nint main(void) { for (volatile long i = N; i; --i) {} puts(\"1.5\"); "
        "}\n");
  rule(
      "build: gcc -O1 -DN=$N p.c -o p\nrun: [./p]\npurpose: both\ntiming: {metric: "
      "instructions}\n");
  const auto timing = one()["timing"];
  EXPECT_EQ(timing["metric"], "instructions");
  EXPECT_NEAR(1 / timing["speedup"].get<double>(), 1.001, 0.0002);
  EXPECT_THAT(assay("doctor").out, HasSubstr("instructions"));
}

TEST_F(Metrics, EachTimedBuildStartsCleanAndNeedsNoRun) {
  amounts("40", "80");
  write("benchmarks/b/p.c", "int n = N;\n");
  rule("build: test -e p.o || " + kFillsMemory +
       "; gcc -c -DN=$N p.c\ntiming: {of: build, metric: memory, " + kThreePairs + "}\n");
  const auto timing = one()["timing"];
  EXPECT_EQ(timing["of"], "build");
  EXPECT_NEAR(timing["speedup"], 0.51, 0.05);
  EXPECT_THAT(assay("bisect b --slowdown --by flag").out, HasSubstr("N=80"));

  rule("run: echo 1.5\ntiming: {of: build}\n");
  EXPECT_THAT(assay("run").err, HasSubstr("needs a 'build' command"));
}

TEST_F(Metrics, ASuspectIsTimedAgainBeforeItIsNews) {
  rule(
      "run: |\n  cd $ASSAY_PROJECT; echo 1.5; ms=100.0\n"
      "  if [ $SIDE = new ]; then echo >> calls; [ $(wc -l < calls) -gt $(cat slow) ] || ms=130.0; "
      "fi\n"
      "  echo took $ms >&2\npurpose: both\ntimer: {match: 'took (\\S+)', unit: ms}\ntiming: {" +
      kThreePairs + "}\n");
  const auto news_if_slow_for = [&](int calls) {
    write("slow", std::to_string(calls));
    return shell("rm -f calls; assay run --json -").json()["news"]["newly_slower"].size();
  };
  EXPECT_EQ(news_if_slow_for(0), 0);
  EXPECT_EQ(news_if_slow_for(5), 0);
  EXPECT_EQ(news_if_slow_for(99), 1);
  EXPECT_EQ(news_if_slow_for(99), 0);
}

}  // namespace
}  // namespace assay::testing
