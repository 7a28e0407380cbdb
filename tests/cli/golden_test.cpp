#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
class GoldenFile : public Results {
 protected:
  std::string verdict_of(const std::string& golden, const std::string& keys,
                         const std::string& name = "t.reference_output") const {
    write("benchmarks/b/" + name, golden);
    rule("golden: [absent, " + name + "]\n" + keys + "\n");
    const auto result = one();
    const std::string kinds = warnings(result);
    return result["verdict"].get<std::string>() + (kinds.empty() ? "" : " " + kinds);
  }
};

TEST_F(GoldenFile, FollowsTheConventionsOfLlvm) {
  EXPECT_EQ(verdict_of("a 1\nb 2\nexit 7\n", "run: echo a 1; echo b 2 >&2; exit 7"), "pass");
  EXPECT_EQ(verdict_of("\xEF\xBB\xBFn 1\r\nexit 3\r\n", "run: echo n 1; exit 3"), "pass");
  EXPECT_EQ(verdict_of("n 1exit 0\n", "run: printf 'n 1'"), "pass");
  EXPECT_EQ(verdict_of("exit 134\n", "run: kill -ABRT $$"), "pass");
  EXPECT_EQ(verdict_of("exit 0\n", "run: test $SIDE = ref"), "candidate-failed");
  EXPECT_EQ(verdict_of("n 1\n", "run: echo n 1"), "bad-baseline");
}

TEST_F(GoldenFile, MayBeAHashOfTheOutputAndTheStatus) {
  const std::string hash = shell("printf 'n 1.5\\nexit 3\\n' | md5sum | cut -c1-32").out;
  EXPECT_EQ(verdict_of(hash, "run: echo n 1.5; exit 3"), "pass");
  EXPECT_EQ(verdict_of(hash, "run: echo n 1.5"), "baseline-drift");
}

TEST_F(GoldenFile, VouchesForWhatItShowsAndNothingElse) {
  EXPECT_EQ(verdict_of("PASSED\n", "run: echo PASSED", "plain"), "pass");
  EXPECT_EQ(verdict_of("PASSED\n", "run: echo FAILED", "plain"), "baseline-drift");
  EXPECT_EQ(verdict_of("nan 1.5\n", "run: echo nan 1.5", "plain"), "pass");
  EXPECT_EQ(verdict_of("nan 1.5\n", "run: echo nan 2.5", "plain"), "baseline-drift");
  EXPECT_EQ(verdict_of("nan 1.5\n", "run: echo 1.5 nan", "plain"), "reference-failed");
  EXPECT_EQ(verdict_of("nan\n", "run: echo nan | tee r\noutputs: [stdout, r]", "plain"),
            "reference-failed");
  EXPECT_EQ(verdict_of("ok\n", "run: echo ok; touch r\noutputs: [stdout, r]", "plain"),
            "hidden-output");
  EXPECT_EQ(verdict_of("", "run: 'true'", "plain"), "hidden-output");
  EXPECT_EQ(verdict_of("sum 1.5\n", "run: echo sum 1.5\nnormalize: [{mask: '[0-9.]+'}]", "plain"),
            "hidden-output");
}

TEST_F(GoldenFile, IsNotWrittenUnaskedWhileTheOtherOutputsAreSaved) {
  const std::string keys = "outputs: [stdout, r]\nrun: echo 7.5 > r; echo ";
  EXPECT_EQ(verdict_of("1.5\n", keys + "1.5", "plain"), "no-baseline");
  EXPECT_EQ(assay("baseline accept --why first").status, 0);
  EXPECT_FALSE(exists("baselines/default/b/default/stdout"));
  EXPECT_EQ(each("verdict"), "pass");
  EXPECT_EQ(verdict_of("1.5\n", keys + "2.5", "plain"), "baseline-drift");
  EXPECT_THAT(assay("baseline accept --why second").out, HasSubstr("--write-golden"));
  EXPECT_EQ(read("benchmarks/b/plain"), "1.5\n");
}

TEST_F(GoldenFile, AnImportedOneVouchesAlike) {
  for (const auto& [golden, run] :
       {std::pair("exit 0\n", "'true'"), std::pair("nan\nexit 0\n", "echo nan")}) {
    write("t.reference_output", golden);
    rule(std::string("run: ") + run + "\n");
    EXPECT_EQ(assay("baseline import b t.reference_output --why old").status, 0);
    EXPECT_EQ(each("verdict"), "pass") << golden;
    EXPECT_EQ(assay("baseline accept --force --why new").status, 1) << "which would end that";
  }
}

TEST_F(GoldenFile, TellsItsStatusAlsoIfItIsLongAndInUtf16) {
  std::string bytes = "\xff\xfe";
  for (const char c : shell("seq 200; echo exit 3").out) bytes += {c, '\0'};
  EXPECT_EQ(verdict_of(bytes, "run: seq 200; exit 3"), "pass");
}

TEST_F(GoldenFile, AStatusOf255IsNoSignal) {
  EXPECT_EQ(verdict_of("exit 255\n", "run: test $SIDE = new || exit 255"), "candidate-failed");
  EXPECT_THAT(one()["reason"].get<std::string>(), HasSubstr("status 0, not 255"));
}

TEST_F(GoldenFile, OneThatTakesNoBlocksIsNotEmpty) {
  shell("mkdir -p benchmarks/b; truncate -s 4096 benchmarks/b/zeros");
  rule("golden: zeros\nrun: 'true'\nexpect: {min_numbers: 0}\n");
  EXPECT_EQ(each("verdict"), "baseline-drift");
}

}  // namespace
}  // namespace assay::testing
