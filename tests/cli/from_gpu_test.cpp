// The output `from-gpu`, without a GPU: a script writes the files that the injector would.
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class FromGpu : public TwoSides {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(program_path().parent_path() / "lib/assay/libassay_injector.so"))
      GTEST_SKIP() << "this assay was built without CUPTI";
    write("rules/suite.yaml", R"(
reference: ref
candidates: [new]
variants:
  ref: {gpu: true, launcher: env, env: {LAST: a}}
  new: {gpu: true, launcher: env, env: {LAST: a}}
  off: {gpu: true, launcher: env, env: {LAST: b}}
  host: {}
)");
    // Its one copy has two floats, and $LAST is the lowest byte of the second. Arguments are notes.
    write("program", R"sh(
echo PASS
[[ -z $ASSAY_GPU_LOGS ]] || printf 'kernel 1 1000 8 0 k\nend\n' >"$ASSAY_GPU_LOGS/log"
[[ -n $ASSAY_GPU_COPIES ]] || exit 0
printf '%s\n' start "$@" end >>"$ASSAY_GPU_COPIES/notes"
[[ -z $LAST ]] || printf '\10\0\0\0\0\0\0\0\0\0\200\77%s\0\200\77' "$LAST" >"$ASSAY_GPU_COPIES/data"
)sh");
  }

  void program(const std::string& command, const std::string& more = "outputs: from-gpu\n") const {
    rule("run: cd $ASSAY_PROJECT; " + command + "\n" + more);
  }
  std::string outcome(const std::string& arguments = "") const {
    const auto result = assay("run --json - " + arguments).json()["results"][0];
    return result["verdict"].get<std::string>() + ": " + result["reason"].get<std::string>();
  }
};

TEST_F(FromGpu, HiddenOutputPointsToIt) {
  program("bash program", "");
  const auto result = results()[0];
  EXPECT_EQ(result["verdict"], "hidden-output");
  EXPECT_THAT(result["suggestion"].get<std::string>(), HasSubstr("outputs: [stdout, from-gpu]"));
}

TEST_F(FromGpu, ItIsBytesUnlessAFormatGivesItsElements) {
  const std::string tolerant = "current: {policy: tolerance, rel: 1e-6, why: contraction}\n";
  program("bash program", tolerant + "outputs: [stdout, from-gpu]\n");
  EXPECT_EQ(verdicts("--candidate new --candidate off"), "no-baseline mismatch");
  program("bash program", tolerant + "outputs: [stdout, {file: from-gpu, format: float32}]\n");
  EXPECT_EQ(verdicts("--rejudge"), "no-baseline no-baseline");
}

TEST_F(FromGpu, ItHasBaselines) {
  program("bash program");
  save_baselines();
  EXPECT_EQ(verdicts(), "pass");
  program("LAST=b bash program");
  EXPECT_EQ(verdicts(), "baseline-drift");
  EXPECT_THAT(assay("baseline review </dev/null").out, HasSubstr("from-gpu"));
}

TEST_F(FromGpu, WhatWasNotSeenIsNoPass) {
  const std::pair<const char*, const char*> rows[] = {
      {"LAST= bash program", "reference-failed: ref left 'from-gpu' empty"},
      {"LAST= bash program mapped", "was seen. It has mapped memory"},
      {"bash program managed", "unproven: 'from-gpu' may lack results, since the program has man"},
      {"bash program missed", "unproven: 'from-gpu' may lack results, since the program copies"},
      {"bash program start", "unproven: 'from-gpu' may lack results, since the program ended"},
      {"bash program 'problem no CUPTI'", "error: ref ran, but its copies"}};
  for (const auto& [command, wanted] : rows) {
    program(command);
    EXPECT_THAT(outcome(), HasSubstr(wanted));
  }
  program("bash program", "outputs: from-gpu\nenv: {CUDA_INJECTION64_PATH: other.so}\n");
  write("program", "echo PASS");
  EXPECT_THAT(outcome(), HasSubstr("could not be recorded: another tool"));
}

TEST_F(FromGpu, ItCountsTowardsMaxOutput) {
  program("bash program", "outputs: from-gpu\nmax_output: 10\n");
  EXPECT_THAT(outcome(), HasSubstr("reference-failed"));
}

TEST_F(FromGpu, OnlyObservedTimedRunsRecordIt) {
  const std::string timed =
      "outputs: [stdout, from-gpu]\npurpose: both\ntiming: {max_runs: 2}\n"
      "allow: {unseen-gpu-data: scratch space}\n";
  program("bash program managed", timed);
  const auto result = results()[0];
  EXPECT_EQ(result["verdict"], "no-baseline");
  EXPECT_EQ(result["timing"]["metric"], "gpu");
  // The other outputs of a run that does not record are still compared.
  program("bash program; test -v ASSAY_GPU_COPIES || echo $ASSAY_VARIANT | tr -d ref", timed);
  EXPECT_THAT(verdicts(), ::testing::AnyOf("mismatch", "unstable"));
}

TEST_F(FromGpu, BothSidesMustBeGpuVariants) {
  program("bash program");
  const Outcome refused = assay("run --candidate host");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("rules/b.yaml:2"));
  EXPECT_THAT(refused.err, HasSubstr("'host' lacks it"));
  program("bash program", "outputs: from-gpu\nvariants: [ref, new]\n");
  EXPECT_EQ(verdicts("--candidate new --candidate host"), "no-baseline skipped");
}

TEST_F(FromGpu, ItTakesOnlyTheFormatOfAnArray) {
  for (const char* keys :
       {"format: csv", "format: text", "through: cat", "as: x", "dtype: int32"}) {
    program("true", std::string("outputs: [{file: from-gpu, ") + keys + "}]\n");
    const Outcome refused = assay("list");
    EXPECT_EQ(refused.status, 2) << keys;
    EXPECT_THAT(refused.err, ::testing::ContainsRegex("rules/b.yaml:2.*'from-gpu'"));
  }
}

TEST_F(FromGpu, BisectDoesNotBlameTheToolchainForWhatMayBeRounding) {
  program("bash program");
  EXPECT_THAT(assay("bisect b --candidate off --by cause").out,
              HasSubstr("skipped: the candidate repeats itself, but rounding on the device"));
}

using DeviceCode = TwoSides;

TEST_F(DeviceCode, CountsInTheCodeSizeHoweverItIsCompressed) {
  if (shell("command -v nvcc").status != 0) GTEST_SKIP() << "nvcc is missing";
  write("benchmarks/b/k.cu", "__global__ void k(float* x) { *x = KERNEL; }\nint main() {}\n");
  write("rules/suite.yaml", R"(
reference: short
variants:
  short: {env: {FLAGS: -DKERNEL=1}}
  long: {env: {FLAGS: -DKERNEL=tanf(*x)}}
  packed: {env: {FLAGS: -DKERNEL=tanf(*x) -Xfatbin -compress-all}}
)");
  rule("build: nvcc -cudart shared -arch=sm_80 $FLAGS k.cu\nrun: echo 1.5\n");
  const auto all = results("--candidate long --candidate packed");
  const auto bytes = [&](size_t result, const char* side) {
    return all[result]["build"][side]["code_bytes"].get<uint64_t>();
  };
  EXPECT_GT(bytes(0, "candidate"), bytes(0, "reference") + 500);
  EXPECT_EQ(bytes(1, "candidate"), bytes(0, "candidate"));
}

}  // namespace
}  // namespace assay::testing
