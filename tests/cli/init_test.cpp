#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class InitCommand : public Results {};

TEST_F(InitCommand, StartsFromAFolderOfTests) {
  shell("rm -r rules");
  write("my tests/one.c", "#include <stdio.h>\nint main(void) { puts(\"1.5 2.5 3.5\"); }\n");
  write("my tests/deep/two.cc", "#include <cstdio>\nint main() { std::puts(\"2.5 3.5 4.5\"); }\n");
  EXPECT_THAT(assay("init nowhere").err, HasSubstr("not a folder"));
  EXPECT_NE(shell("ls rules").status, 0);
  ASSERT_EQ(assay("init 'my tests'").status, 0);
  EXPECT_EQ(each("benchmark"), "c/one cc/deep/two");
  EXPECT_EQ(verdicts(), "no-baseline no-baseline");
}

}  // namespace
}  // namespace assay::testing
