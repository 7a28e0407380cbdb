// Mistakes in a command line or a rule end with status 2, and a message that names the cause.
#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Refusals : public Results {
 protected:
  void expect_refused(const std::string& arguments, const std::string& message) const {
    const Outcome outcome = assay(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message)) << arguments;
  }
};

TEST_F(Refusals, OfACommandLine) {
  rule("each: {SEED: 1..2}\nrun: echo $SEED.5\n", "seeds");
  rule("each: {WORD: [a, b]}\nrun: echo $WORD 1.5\n", "words");
  expect_refused("rnu", "unknown command 'rnu'; did you mean 'run'?");
  expect_refused("--zzzzzz", "unknown option '--zzzzzz'; see --help");
  expect_refused("baseline", "accept");
  expect_refused("fuzz seeds", "say when to stop");
  expect_refused("fuzz seed --count 1", "there is no rule 'seed'; did you mean 'seeds'?");
  expect_refused("fuzz words --count 1", "rules/words.yaml:1: ");
}

TEST_F(Refusals, OfAProjectWithNothingToRun) {
  expect_refused("run", "there are no benchmarks");
  std::filesystem::remove_all(root() / "rules");
  expect_refused("run", "start a project with: assay init");
}

TEST_F(Refusals, OfARule) {
  const std::pair<const char*, const char*> rows[] = {
      {"each: {N: 1..99999999999}", "needs ends below 2^31"},
      {"known_failure: {verdict: candidate-failed, any_case: true, why: x}", "cover any bug"},
      {"normalize: [{drop: x, last: 1}]", "'last' goes only with 'keep'"},
      {"normalize: [{sort: {by: rank}}]", "group"},
      {"outputs: [{file: a.txt, dtype: float32}]", "'dtype'"}};
  for (const auto& [keys, message] : rows) {
    rule("run: echo 1.5\n" + std::string(keys) + "\n");
    expect_refused("run", "rules/b.yaml:2: ");
    expect_refused("run", message);
  }
}

TEST_F(Refusals, OfAVariantThatIsUnavailableButNeeded) {
  suite("  broken: {version: 'false'}\n  spare: {version: 'false', optional: true}\n");
  rule("run: echo 1.5\n");
  expect_refused("run --candidate broken", "give it 'optional: true'");
  expect_refused("run --candidate new --candidate spare", "which --candidate names");
}

TEST_F(Refusals, OfAShardThatIsGivenTwice) {
  rule("run: echo 1.5\n");
  ASSERT_EQ(assay("run --shard 1/2 --json 1.json").status, 0);
  expect_refused("merge 1.json 1.json", "shard 1/2 is repeated");
}

}  // namespace
}  // namespace assay::testing
