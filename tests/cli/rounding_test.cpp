#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

// The sum of a series, which BACKWARDS reorders and SCALE makes wrong.
constexpr const char* kSeries = R"(#include <math.h>
#include <stdio.h>
#ifndef SCALE
#define SCALE 1
#endif
#ifndef TERMS
#define TERMS 5000
#endif
#ifndef REAL
#define REAL double
#endif
int main(void) {
  volatile int n = TERMS;
  volatile double near_two = 2.4;
  REAL sum = 0;
  for (int k = 1; k <= n; ++k) {
#ifdef BACKWARDS
    sum += SCALE / (n + 1.0 - k);
#else
    sum += SCALE / (double)k;
#endif
  }
  const double value = sum;
  FILE* raw = fopen("raw", "w");
  fwrite(&value, sizeof value, 1, raw);
#ifndef COUNT
#define COUNT lrint(near_two)
#endif
  printf("sum,count\n%.17g,%ld\n", value, (long)COUNT);
}
)";

class Rounding : public Results {
 protected:
  void candidate(const std::string& flags, const std::string& keys = "",
                 const std::string& both = "") const {
    write("benchmarks/b/p.c", kSeries);
    write("rules/suite.yaml", "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {F: '" +
                                  both + "'}}\n  new: {env: {F: '" + both + " " + flags + "'}}\n");
    rule(
        "build: cc $F p.c -o p -lm\nrun: mkdir once; ./p\ncurrent: {policy: rounding, why: x}\n"
        "allow: {uncompared-file: the sum is printed too}\n" +
        keys);
  }
};

TEST_F(Rounding, AReorderedSumAgreesAsTextAsATableAndAsAnArray) {
  for (const char* outputs :
       {"stdout", "{file: stdout, format: csv}", "{file: raw, format: float64}"}) {
    candidate("-DBACKWARDS", "outputs: [" + std::string(outputs) + "]\n");
    const auto result = one();
    EXPECT_EQ(result["verdict"], "no-baseline") << outputs;
    EXPECT_EQ(result["current"]["differing"], 1);
    EXPECT_EQ(result["current"]["rounding"]["measured"], true);
  }
}

TEST_F(Rounding, FaultsAreNotAbsorbed) {
  for (const char* fault : {"-DSCALE=1.000000001", "-DREAL=float", "-DBACKWARDS -DCOUNT=3"}) {
    candidate(fault);
    EXPECT_EQ(each("verdict"), "mismatch") << fault;
  }
}

TEST_F(Rounding, NothingIsAbsorbedWhereNothingMoves) {
  candidate("-DBACKWARDS", "", "-static");
  const auto result = one();
  EXPECT_EQ(result["verdict"], "mismatch");
  EXPECT_EQ(result["current"]["rounding"]["measured"], false);
}

TEST_F(Rounding, TheBiasOfALongSumHidesNoFault) {
  const std::string long_sum = "-DTERMS=5000000";
  candidate("-DBACKWARDS", "", long_sum);
  EXPECT_EQ(each("verdict"), "no-baseline");
  // It moves the sum by less than rounding up does.
  candidate("-DSCALE=1.0000000001", "", long_sum);
  EXPECT_EQ(each("verdict"), "mismatch");
}

TEST_F(Rounding, AThreadThatALibraryStartsBeforeMainGetsTheDirection) {
  candidate("-DBACKWARDS");
  write("benchmarks/b/early.c", R"(#include <pthread.h>
int series(void);
static void* work(void* unused) { series(); return unused; }
__attribute__((constructor)) static void start(void) {
  pthread_t thread;
  pthread_create(&thread, 0, work, 0);
  pthread_join(thread, 0);
}
)");
  write("benchmarks/b/main.c", "int main(void) { return 0; }\n");
  rule(
      "build: cc $F -Dmain=series -shared -fPIC -pthread p.c early.c -o libearly.so -lm &&\n"
      "  cc main.c -o p -L. -Wl,--no-as-needed -learly\n"
      "run: LD_LIBRARY_PATH=. ./p; rm raw\ncurrent: {policy: rounding, why: x}\n");
  const auto result = one();
  EXPECT_EQ(result["verdict"], "no-baseline");
  EXPECT_EQ(result["current"]["differing"], 1);
}

TEST_F(Rounding, ARandomResultIsUnstable) {
  rule("run: echo 1000.$(date +%N)\ncurrent: {policy: rounding, why: x}\n");
  EXPECT_EQ(each("verdict"), "unstable");
  rule(
      "run: echo 1000.$(date +%N)\ncurrent: {policy: tolerance, abs: 1, why: x}\nbaseline: "
      "rounding\n");
  save_baselines();
  EXPECT_EQ(each("verdict"), "unstable");
}

TEST_F(Rounding, TheExtraRunsAreMadeOnceAndOnlyIfNumbersDiffer) {
  three_sides();
  const std::string log =
      "current: {policy: rounding, why: x}\nrun: echo ${ASSAY_ROUNDING:-$SIDE} >> "
      "$ASSAY_PROJECT/runs; ";
  rule(log + "echo 1.5\n");
  assay("run -j 1");
  EXPECT_EQ(read("runs"), "ref\nnew\nlast\n");
  write("runs", "");
  rule(log + "test $SIDE = ref && echo 1.5 || echo 2.5\n");
  assay("run -j 1");
  EXPECT_EQ(read("runs"), "ref\nnew\nlast\nref\nup\ndown\nzero\nref\nnew\nlast\n");
}

TEST_F(Rounding, TheExtraRunsAreStoredAndServeForTheBaselineToo) {
  candidate("-DBACKWARDS");
  save_baselines();
  EXPECT_EQ(each("verdict", "--rejudge"), "pass");
  candidate("-O1", "", "-DBACKWARDS");
  EXPECT_EQ(each("verdict"), "pass");
  candidate("-O1", "", "-DSCALE=1.000000001");
  EXPECT_EQ(each("verdict"), "baseline-drift");
}

TEST_F(Rounding, AnAuditJudgesItsMutantsUnderIt) {
  write("benchmarks/b/p.c",
        "#include <stdio.h>\nint main(void) {\n  double sum = 0;\n  for (int i = 1; i < 99; ++i) "
        "{\n    sum += 1.0 / i;\n    sum = sum + 6e-16;\n  }\n  printf(\"%.17g\\n\", sum);\n}\n");
  rule(
      "build: cc p.c -o p\nrun: ./p\ncurrent: {policy: rounding, why: x}\naudit: {mutate: "
      "[p.c]}\n");
  const auto audit = assay("audit --json -").json()["benchmarks"][0];
  EXPECT_GT(audit["killed"], 0);
  ASSERT_GT(audit["survivors"].size(), 0);
  EXPECT_THAT(audit["survivors"][0]["reason"].get<std::string>(), HasSubstr("hid it"));
}

TEST_F(Rounding, RandomNumbersUnderTheirOwnBoundWidenNoOther) {
  candidate("-DSCALE=1.000000001");
  rule(
      "build: cc $F p.c -o p -lm\n"
      "run: ./p; for i in 1 2 3 4 5 6 7 8; do echo mc 1.000$RANDOM$RANDOM; done\n"
      "current: {policy: rounding, why: x, fields: [{match: 'mc (.*)', rel: 1e-2}]}\n");
  EXPECT_EQ(each("verdict"), "mismatch");
}

}  // namespace
}  // namespace assay::testing
