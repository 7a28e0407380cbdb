#include "base/text.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using TypedName = TwoSides;

TEST_F(TypedName, CTestRunsACaseOfAnyName) {
  rule("source: cases\neach: {FILE: '*.txt'}\nrun: cat \"$FILE\"\n");
  for (const std::string name : {"a b", "c;d", "e[", "f]", "${g}", "$<h>", "i\"#"})
    write("cases/" + name + ".txt", "1.5\n");
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.22)\nproject(user NONE)\nenable_testing()\n"
        "find_package(assay REQUIRED)\nassay_add_tests()\n");
  const Outcome outcome = shell(
      "cmake -GNinja -B out -Dassay_DIR=" + shell_quote((source_folder() / "cmake").string()) +
      " && ctest --test-dir out --output-on-failure");
  EXPECT_THAT(outcome.out, HasSubstr("0 tests failed out of 7")) << outcome.err;
}

TEST_F(TypedName, TheDecisionLogTakesAMode) {
  rule("modes: {small: {run: echo 1.5}, large: {run: echo 2.5}}\n");
  ASSERT_EQ(shell("assay run; assay baseline accept b/small --why one; "
                  "assay baseline accept b/large --why two")
                .status,
            0);
  const auto decisions = assay("baseline log b/small --json -").json()["decisions"];
  ASSERT_EQ(decisions.size(), 1);
  EXPECT_EQ(decisions[0]["why"], "one");
}

}  // namespace
}  // namespace assay::testing
