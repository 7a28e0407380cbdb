// A key that would have no effect must not let a benchmark pass without the check that it asks for.
#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using IgnoredKeys = Results;

TEST_F(IgnoredKeys, AreRefusedAtTheirLine) {
  write("benchmarks/b/right.out", "1.5\n");
  const std::pair<const char*, const char*> rows[] = {
      {"modes: {check: {}, bench: {purpose: performance, golden: right.out}}", "purpose: both"},
      {"modes: {bench: {timer: {match: '(.*)', unit: s}}}\ntiming: {of: build}", "{of: run}"},
      {"modes: {a: {}, b: {purpose: performance, run: x}}\ntiming: {of: build}", "{of: run}"},
      {"current: [{policy: tolerance, rel: 0.1, why: x}, exact]", "would never apply"}};
  for (const auto& [keys, message] : rows) {
    rule("build: 'true'\nrun: echo 1.5\n" + std::string(keys) + "\n");
    const Outcome outcome = assay("run");
    EXPECT_EQ(outcome.status, 2) << keys;
    EXPECT_THAT(outcome.err, HasSubstr("rules/b.yaml:3: "));
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(IgnoredKeys, OnlyTheReferenceCanSkipAnEarlierMode) {
  write("benchmarks/b/state", "1.5\n");
  rule(
      "expect: {skip: 77}\nmodes:\n  make: {run: '[ $SIDE = ref ] || exit 77; echo 1.5 > state'}\n"
      "  use: {run: cat state}\n");
  EXPECT_EQ(each("verdict", "b/use"), "error");
}

}  // namespace
}  // namespace assay::testing
