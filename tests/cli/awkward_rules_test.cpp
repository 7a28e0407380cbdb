// Rules on which the commands once disagreed. Each goes through every command that runs programs,
// first with a sound candidate and then with one whose $BUG is 1.
#include <gmock/gmock.h>

#include <regex>

#include "cli/results.h"

namespace assay::testing {
namespace {

struct AwkwardRule {
  std::string name;
  std::string rule;
  std::string label = "b";  // of a result that the fault makes a mismatch
};

const AwkwardRule kAwkwardRules[] = {
    {"ReadsAnEarlierModesFile",
     "build: 'true'\nmodes:\n  first: {run: echo $BUG.5 > restart; echo 2.5}\n  second: {run: cat "
     "restart}\n",
     "b/second"},
    {"AppendsToItsOwnFile", "build: echo 7.5 > log\nrun: echo $BUG.5 >> log; cat log\n"},
    {"AppendsToATemporaryFile",
     "run: echo $BUG.5 >> $TMPDIR/log; cat $TMPDIR/log; echo in $TMPDIR\n"},
    {"ConsumesItsInput", "build: echo $BUG.5 > once\nrun: cat once; rm once\nrepeat: 2\n"},
    {"HasATimerAndAFilter",
     "run: echo time $RANDOM ms; echo $BUG.5\npurpose: both\ntiming: {max_runs: 5}\n"
     "outputs: [{file: stdout, through: grep -v time}]\ntimer: {match: 'time (\\S+) ms', unit: "
     "ms}\n"},
    {"SharesABuildThatHoldsItsPath",
     "each: {N: 1..2}\nbuild: echo $BUG.5 > value; echo $PWD/value > where; md5sum where > sum\n"
     "run: md5sum --quiet -c sum; echo case $N >> $(cat where); cat value\n",
     "b/2"},
    {"HasAVariableThatOnlyAScriptReads",
     "each: {SIZE: [1, 2]}\nbuild: echo $(printenv SIZE) $BUG.5 > value\nrun: cat value\n", "b/2"},
    {"HasAGlobThatMatchesItsInput",
     "build: echo $BUG.5 > in.dat\nrun: tee out.dat < in.dat\noutputs: ['*.dat']\n"},
    {"PreparesItsStandardInput",
     "prepare: echo 7.5 > $ASSAY_INPUTS/in\nstdin: $ASSAY_INPUTS/in\nrun: cat; echo "
     "$BUG.5\n"},
    {"ExpectsAStatusAndALocale",
     "env: {LANG: C.UTF-8}\nrun: echo ${LC_ALL:-unset} $BUG.5; exit 3\nexpect: {exit: 3, match: "
     "unset}\n"},
    {"HasItsRoundingMeasured",
     "run: echo $BUG.5 >> log; cat log\ncurrent: {policy: rounding, why: sums}\n"},
};

class Awkward : public Results, public ::testing::WithParamInterface<AwkwardRule> {
 protected:
  void bug(int value) const {
    write("rules/suite.yaml",
          "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {BUG: 0}}\n  new: {env: "
          "{BUG: " +
              std::to_string(value) + "}}\n");
  }

  // Runs it from another folder, with a state folder of its own.
  Outcome elsewhere(const std::string& arguments) const {
    return shell("cd /; assay -C " + root().string() + " " + arguments + " --state " +
                 root().string() + "/state");
  }

  // Each must be understood, and do its work. Returns how many there were.
  int follow_commands_in(const Outcome& outcome) const {
    static const std::regex command("(?:next|reproduce \\w+): (assay .*)");
    const std::string text = outcome.out + outcome.err;
    int count = 0;
    for (std::sregex_iterator found(text.begin(), text.end(), command), end; found != end;
         ++found, ++count) {
      const Outcome next = shell("cd /; " + found->str(1));
      EXPECT_EQ(next.status, 0) << found->str(1) << "\n" << next.out << next.err;
    }
    return count;
  }
};

TEST_P(Awkward, EveryCommandFindsASoundCandidateSound) {
  bug(0);
  rule(GetParam().rule);
  const std::string& label = GetParam().label;
  for (const std::string& command :
       {std::string("run"), std::string("run --rejudge"), "suggest " + label, "audit " + label,
        "reproduce " + label + " --variant new"}) {
    const Outcome outcome = elsewhere(command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.out << outcome.err;
    follow_commands_in(outcome);
  }
  EXPECT_EQ(elsewhere("bisect " + label + " --json -").json()["reproduced"], false);
}

TEST_P(Awkward, EveryCommandFindsTheSameFault) {
  bug(1);
  rule(GetParam().rule);
  const std::string& label = GetParam().label;
  const Outcome run = elsewhere("run " + label);
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_EQ(follow_commands_in(run), 3) << run.out;
  EXPECT_EQ(elsewhere("run --rejudge --json - " + label).json()["summary"],
            nlohmann::json({{"mismatch", 1}}));
  EXPECT_EQ(elsewhere("bisect " + label + " --by flag --json -").json()["flags"],
            nlohmann::json({"BUG=1"}));

  const std::string reproduce = "reproduce " + label + " --variant new";
  EXPECT_THAT(elsewhere(reproduce).out, ::testing::HasSubstr("1.5"));
  write("again.sh", elsewhere(reproduce + " --script").out);
  const Outcome script = shell("TMPDIR=$PWD sh again.sh");
  EXPECT_THAT(script.out, ::testing::HasSubstr("1.5")) << script.err;
}

INSTANTIATE_TEST_SUITE_P(Rules, Awkward, ::testing::ValuesIn(kAwkwardRules),
                         [](const auto& entry) { return entry.param.name; });

}  // namespace
}  // namespace assay::testing
