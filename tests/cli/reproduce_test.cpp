#include <gmock/gmock.h>

#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Reproduce : public Results {
 protected:
  // What the command prints, which its script must print too.
  std::string printed(const std::string& arguments) const {
    const Outcome direct = assay("reproduce " + arguments);
    EXPECT_EQ(direct.status, 0) << direct.err;
    const Outcome script = shell("script=$(assay reproduce " + arguments +
                                 " --script); cd ..; TMPDIR=$PWD bash -c \"$script\"");
    EXPECT_EQ(script.out, direct.out) << script.err;
    return direct.out;
  }
};

TEST_F(Reproduce, AFailedBuildShowsItsLogAndHasStatusOne) {
  rule("build: echo the compiler says no; false\nmodes: {a: {run: x}, b: {run: y}}\n");
  const Outcome outcome = assay("reproduce b --variant new");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(
      outcome.err,
      "the compiler says no\nassay: b/a: new did not build: the command exited with status 1\n");
}

TEST_F(Reproduce, BadUsageIsNamed) {
  rule("run: echo 1.5\nvariants: [ref]\n");
  write("full/file", "");
  for (const auto& [arguments, words] : {std::pair("b --variant nwe", "did you mean 'new'"),
                                         {"b --variant new", "only for ref"},
                                         {"b --variant ref --keep full", "new or empty folder"},
                                         {"b", "--variant is required"}}) {
    const Outcome outcome = assay(std::string("reproduce ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

TEST_F(Reproduce, TheScriptCopiesAsTheLabDoes) {
  for (const char* name : {"benchmarks/b/a.c", "benchmarks/b/a.o", "benchmarks/b/left",
                           "benchmarks/b/data/big", "outside"})
    write(name, "1.5\n");
  shell("ln -s ../../outside benchmarks/b/far.c; touch benchmarks/b/a.o");
  rule(
      "copy: ['*.c', a.o]\nlink: [data]\nrun: ls; cat far.c; test -L data; test a.o -ot a.c; echo "
      "older\n");
  EXPECT_EQ(printed("b --variant ref"), "a.c\na.o\ndata\nfar.c\n1.5\nolder\n");
}

TEST_F(Reproduce, TheReferenceOfAgainstGoesByItsName) {
  for (const char* name : {"benchmarks/b/value", "lib/value"}) write(name, "1.5\n");
  rule("run: cat value untracked $ASSAY_PROJECT/lib/value\n");
  shell("git init -q; git add -A; git -c user.name=t -c user.email=t@example.org commit -qm m");
  for (const char* name : {"benchmarks/b/value", "benchmarks/b/untracked", "lib/value"})
    write(name, "2.5\n");
  EXPECT_THAT(assay("run --against HEAD").out, HasSubstr("assay reproduce b --variant ref@HEAD\n"));
  EXPECT_EQ(printed("b --variant ref@HEAD"), "1.5\n2.5\n1.5\n");
}

TEST_F(Reproduce, AKeptBuildInsideItsOwnSourceIsNotCopiedIntoItself) {
  rule("source: .\nbuild: echo $SIDE > made\nrun: ls -d */; echo 1.5\n");
  const Outcome outcome = assay("reproduce b --variant new --keep kept");
  EXPECT_EQ(outcome.out, "rules/\n1.5\n") << outcome.err;
  EXPECT_EQ(shell("cat $(find kept -name made)").out, "new\n");
}

TEST_F(Reproduce, CommandsInAFileHaveTheProjectAndThoseOnTheTerminalOnlyFromOutside) {
  rule("run: echo $SIDE 1.5\n");
  const std::string anywhere = "assay -C " + root().string() + " bisect b";
  EXPECT_THAT(shell("cd rules; assay run --markdown ../r.md").out,
              HasSubstr("next: assay bisect b\n"));
  EXPECT_THAT(read("r.md"), HasSubstr(anywhere + "\n"));
  EXPECT_THAT(shell("p=$PWD; cd /; assay -C $p report").out, HasSubstr(anywhere + "\n"));
  shell("assay run --shard 1/1 --state far --json shard.json");
  EXPECT_THAT(assay("merge shard.json --state near").out,
              HasSubstr("next: assay bisect b --state " + root().string() + "/near\n"));
}

TEST_F(Reproduce, AValueFromTheCallerIsInNoReportEvenIfACommandPrintsIt) {
  rule("env: {KEY: $LICENCE}\nrun: echo key $KEY on $SIDE 1.5\n");
  rule("build: echo cc -DKEY=$LICENCE; test $SIDE = ref\nrun: echo 1.5\n", "loud");
  const Outcome outcome = shell(
      "export LICENCE=made-up-licence; assay run --json r.json --html r.html --junit r.xml "
      "--markdown r.md --lit r.lit\n"
      "assay reproduce b --variant new --script; assay bisect b --by cause,flag; cat r.*");
  EXPECT_THAT(outcome.out, HasSubstr("cc -DKEY=$LICENCE"));
  EXPECT_THAT(outcome.out, HasSubstr("key $LICENCE on new"));
  EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("made-up-licence")));
}

TEST_F(Reproduce, NorIsItWhereALineIsCutOrAnotherCommandQuotesIt) {
  rule(
      "each: {N: [40, 100, 140, 180, 280, 480]}\nrun: printf \"$SIDE %${N}s ${LICENCE:?}\\n\" "
      "1.5\n");
  rule("run: echo ${LICENCE-} >&2; false\n", "fails");
  const Outcome outcome = shell(
      "export LICENCE=made-up-licence-of-some-length; assay run --json r.json --html r.html\n"
      "cat r.*; assay suggest fails; env -u LICENCE assay run --rejudge");
  EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("made-up")));
}

using Killed = Results;

TEST_F(Killed, ItsCommandsEndAndALaterCommandClearsTheirFiles) {
  rule(
      "run: |\n  touch $TMPDIR/left\n  env -i sleep 60 & echo $! > $ASSAY_PROJECT/pids\n"
      "  setsid bash -c 'trap \"\" TERM; echo $$ >> $ASSAY_PROJECT/pids; exec sleep 60' & wait\n");
  rule("run: echo 1.5\n", "other");
  const Outcome outcome = shell(R"bash(
    mkdir ../t; export TMPDIR=$(cd ../t; pwd)
    setsid assay run b -j 1 >/dev/null 2>&1 & run=$!
    until [ "$(cat pids 2>/dev/null | wc -l)" = 2 ]; do sleep 0.05; done
    kill -9 -- -$run; wait $run
    alive() { for p in $(cat pids); do grep -s '^State:.[^Z]' /proc/$p/status; done; }
    for _ in $(seq 300); do [ -z "$(alive)" ] && break; sleep 0.1; done
    alive; find $TMPDIR -name left | wc -l
    assay reproduce other --variant ref; ls -A $TMPDIR .assay/runs | grep -c '^assay\|^2')bash");
  EXPECT_EQ(outcome.out, "1\n1.5\n0\n") << outcome.err;
}

}  // namespace
}  // namespace assay::testing
