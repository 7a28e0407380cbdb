#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class TriageCommand : public Results {
 protected:
  void programs(const std::string& compiler) const {
    write("rules/suite.yaml",
          "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {CC: " + compiler +
              ", CFLAGS: -O3}}\n  new: {env: {CC: " + compiler + ", CFLAGS: -O3 -ffast-math}}\n");
    rule("each: {FILE: '*.c'}\ncopy: [$FILE]\nbuild: $CC $CFLAGS $FILE -o p\nrun: ./p\n");
    for (const std::string count : {"3000", "5000"}) {
      write("benchmarks/b/sum" + count + ".c", "#define N " + count + R"(
#include <stdio.h>
__attribute__((noinline)) float add(const float* x, int n) { float s = 0; for (int i = 0; i < n; ++i) s += x[i]; return s; }
int main(void) { static float x[N]; volatile int n = N; for (int i = 0; i < n; ++i) x[i] = i % 7 * 0.1f; printf("%.9g\n", add(x, n)); }
)");
    }
  }
};

TEST_F(TriageCommand, TheSecondResultOfACauseCostsFewProbesAndTheAnswersAreKept) {
  for (const auto& [compiler, pass] : {std::pair("gcc", "vect"), std::pair("clang", "Vectorize")}) {
    programs(compiler);
    ASSERT_EQ(verdicts(), "mismatch mismatch");
    const int first = assay("triage b/sum3000 --json -").json()["probes"];
    const nlohmann::json second = assay("triage --json -").json();
    EXPECT_EQ(second["triaged"], 1);
    EXPECT_LT(second["probes"], first) << compiler;
    ASSERT_EQ(second["groups"].size(), 1) << second;
    EXPECT_EQ(second["groups"][0]["cause"], "rounding");
    EXPECT_THAT(assay("report").out,
                ::testing::AllOf(HasSubstr("cause rounding, pass"), HasSubstr(pass)));
  }
}

TEST_F(TriageCommand, TheEndOfItsTimeAndCtrlCKeepWhatIsKnown) {
  rule(
      "each: {N: 1..2}\nrun: cd $ASSAY_PROJECT; [ ! -e slow$N ] || { touch waits; sleep 99; }; "
      "echo $N.5 $SIDE\n");
  assay("run");
  write("slow2", "");
  const Outcome stopped =
      shell("assay triage -j 1 & until [ -e waits ]; do sleep .05; done; kill -TERM $!; wait $!");
  EXPECT_EQ(stopped.status, 143);
  EXPECT_THAT(assay("report --json -").json()["results"][0]["triage"]["note"].dump(),
              HasSubstr("no sanitizer"));
  const Outcome timed = assay("triage --for 0.5s");
  EXPECT_EQ(timed.status, 0);
  EXPECT_THAT(timed.out, HasSubstr("0 results triaged in 0 probes; 1 left"));
  EXPECT_THAT(assay("triage --for 5").err, HasSubstr("such as 90s"));
}

}  // namespace
}  // namespace assay::testing
