// Signatures, groups and pins, from outside.
#include <map>

#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Causes : public Results {
 protected:
  // The reference prints "sum 1.5", and the candidate runs the case's script.
  void cases(const std::map<std::string, std::string>& scripts,
             const std::string& more = "") const {
    rule(
        "each: {FILE: '*.sh'}\nrun: if [ $SIDE = ref ]; then echo sum 1.5; else . \"./$FILE\"; "
        "fi\n" +
        more);
    for (const auto& [name, script] : scripts) script_of(name, script);
  }
  void script_of(const std::string& name, const std::string& script) const {
    write("benchmarks/b/" + name + ".sh", script);
  }

  // "2 SIGNATURE" for each group.
  static std::string groups_in(const Outcome& outcome) {
    std::string text;
    const nlohmann::json json = outcome.json();
    for (const auto& group : json["groups"])
      text += group["count"].dump() + " " + group["signature"].get<std::string>() + "\n";
    return text;
  }
};

TEST_F(Causes, WrongAnswersLeadAndNamesSortByTheirNumbers) {
  cases({{"1", "exit 3"},
         {"2", "exit 3"},
         {"10", "echo sum 2.5"},
         {"11", "echo sum nan"},
         {"20", "echo sum 1.5"}});
  EXPECT_EQ(groups_in(assay("run --json -")),
            "1 numbers differ in 'stdout'\n1 a NaN or an infinity in 'stdout'\n2 the program "
            "exited with status 3\n");
  EXPECT_EQ(each("benchmark"), "b/1 b/2 b/10 b/11 b/20");
  const std::string shown = assay("report").out;
  EXPECT_THAT(shown, HasSubstr("next: assay triage\n"));
  EXPECT_THAT(shown, HasSubstr("moved: assay cannot tell, since there is no baseline"));
  const std::string history = assay("history").out;
  EXPECT_LT(history.find("b/2 "), history.find("b/10 "));
}

TEST_F(Causes, AChangedSignatureIsNewsInTheJson) {
  cases({{"a", "exit 3"}, {"b", "exit 3"}});
  assay("run");
  script_of("b", "kill -SEGV $$");
  EXPECT_EQ(assay("run --json -").json()["news"]["newly_failing"].dump(),
            R"([{"benchmark":"b/b","candidate":"new","mode":"default"}])");
}

TEST_F(Causes, PinsHoldUntilAFailureChanges) {
  cases({{"a[1]", "echo sum 1.6"}, {"b", "kill -ABRT $$"}, {"c", "exit 1"}},
        "cases:\n  c:\n    known_failure: {verdict: candidate-failed, stage: build, why: old}\n"
        "modes:\n  only: {known_failure: {verdict: mismatch, match: never, why: other}}\n");
  assay("run");
  ASSERT_EQ(assay("pin --why 'bug #1: \"new\"'").status, 0);
  const std::string pinned = read("rules/b.yaml");
  EXPECT_THAT(assay("pin --why again").out, HasSubstr("3 results had such a pin already"));
  EXPECT_EQ(read("rules/b.yaml"), pinned);
  EXPECT_EQ(verdicts(), "known-failure known-failure known-failure");
  script_of("a[1]", "echo sum 2.6");
  script_of("b", "echo \"p: p.c:3: f: Assertion \\`x' failed.\" >&2; kill -ABRT $$");
  script_of("c", "exit 13");
  EXPECT_EQ(verdicts(), "mismatch candidate-failed candidate-failed");
}

TEST_F(Causes, PinSaysWhenItHasNothingToPinAndWhatWillStillFail) {
  rule(kPrint);
  prints("1.5\n", "1.5\n");
  save_baselines();
  const std::string nothing = "no mismatch and no failed candidate to pin in the latest run\n";
  EXPECT_EQ(assay("pin --why filed").out, nothing);
  prints("2.5\n", "2.5\n");
  ASSERT_EQ(verdicts(), "baseline-drift");
  EXPECT_EQ(
      assay("pin --why filed").out,
      nothing +
          "1 other result will still fail: a pin covers only a mismatch or a failed candidate\n");
  EXPECT_EQ(read("rules/b.yaml"), kPrint);
}

TEST_F(Causes, APinHidesNoOtherDamage) {
  const std::string crash = "echo 'x.c:1:1: internal compiler error: Segmentation fault'; ";
  rule(
      "each: {FILE: '**/*.sh'}\noutputs: [stdout, b.txt]\n"
      "current: {policy: tolerance, rel: 1e-6, why: sums}\n"
      "build: '[ $SIDE = ref ] || ! grep -q compiler $FILE || . ./$FILE'\n"
      "run: echo 2.5 > b.txt; if [ $SIDE = ref ]; then echo ok 1.0000000e12 0.5; else . ./$FILE; "
      "fi\n");
  script_of("a", "exit 1");
  script_of("a/x", "echo ok 1.0000000e12 0.5");
  script_of("crash", crash + "exit 1");
  script_of("files", "echo OK 1.0000000e12 0.5");
  script_of("small", "echo ok 1.0000001e12 0.501");
  script_of("text", "echo OK 1.0000000e12 0.5");
  assay("run");
  ASSERT_EQ(assay("pin --why filed").status, 0);
  EXPECT_EQ(verdicts(),
            "known-failure no-baseline known-failure known-failure known-failure known-failure");
  script_of("a/x", "exit 1");
  script_of("crash", "echo 'during RTL pass: expand'; " + crash + "exit 1");
  script_of("files", "echo OK 1.0000000e12 0.5; echo 999.5 > b.txt");
  script_of("small", "echo ok 1.0000001e12 -900.5");
  script_of("text", "echo OK 1.0000000e12 9.5");
  EXPECT_EQ(verdicts(),
            "known-failure candidate-failed candidate-failed mismatch mismatch mismatch");
}

TEST_F(Causes, APinForANearMissCoversNoWildValue) {
  cases({{"a", "echo sum 2.5"}}, "expect: {values: [{match: 'sum (\\S+)', below: 2}]}\n");
  assay("run");
  ASSERT_EQ(assay("pin --why filed").status, 0);
  EXPECT_EQ(verdicts(), "known-failure");
  script_of("a", "echo sum 4e30");
  EXPECT_EQ(verdicts(), "candidate-failed");
}

TEST_F(Causes, PinBringsBackNoRemovedPinAndNeedsTheUsualReference) {
  cases({{"a", "exit 1"}},
        "known_failure: {verdict: candidate-failed, why: any}\ncases: {a: {known_failure: []}}\n");
  const std::string before = read("rules/b.yaml");
  assay("run");
  EXPECT_THAT(assay("pin --why filed").err, HasSubstr("pins that are not its own"));
  script_of("a", "echo sum 2.5");
  assay("run --reference new --candidate ref");
  EXPECT_THAT(assay("pin --why filed").err, HasSubstr("reference was 'new'"));
  EXPECT_EQ(read("rules/b.yaml"), before);
}

TEST_F(Causes, AReplacementExplainsOnlyWholeWordsInOneDirection) {
  rule("each: {N: 1..4}\nrun: cat $ASSAY_PROJECT/$N\n");
  for (const char* name : {"1", "2"}) write(name, "version 1\nsum 0.5\n");
  write("3", "version 1\nconversion 1.25\n");
  write("4", "version 1\nwas version 2\nsum 0.5\n");
  save_baselines();
  for (const char* name : {"1", "2"}) write(name, "version 2\nsum 0.5\n");
  write("3", "version 2\nconversion 2.25\n");
  write("4", "version 2\nwas version 1\nsum 0.5\n");
  EXPECT_THAT(groups_in(assay("run --json -")),
              ::testing::StartsWith("2 'version 1' became 'version 2'\n"));
}

TEST_F(Causes, APinThatCannotTakeEffectChangesNothing) {
  cases({{"a", "exit 1"}}, "modes: {only: {known_failure: []}}\n");
  assay("run");
  const std::string before = read("rules/b.yaml");
  const Outcome outcome = assay("pin --why filed");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("would have no effect"));
  EXPECT_EQ(read("rules/b.yaml"), before);
}

TEST_F(Causes, APinForAnyCaseSurprisesNoneAndSaysWhenItIsDead) {
  cases({{"a", "exit 41"}, {"b", "echo sum 1.5"}},
        "known_failure: {verdict: candidate-failed, signature: status 41, any_case: true, why: "
        "filed}\n");
  EXPECT_EQ(verdicts(), "known-failure no-baseline");
  EXPECT_EQ(warnings(one()), "");
  EXPECT_EQ(warnings(one("b/b")), "");
  script_of("a", "echo sum 1.5");
  EXPECT_EQ(warnings(one()), "dead-pin");
}

TEST_F(Causes, APinMustSayWhatItIsFor) {
  for (const auto& [keys, message] :
       {std::pair("signature: numbers, any_case: true", "needs 'within'"),
        std::pair("modes: [defalt]", "did you mean 'default'")}) {
    rule(std::string("run: echo 1.5\nknown_failure: {verdict: mismatch, why: x, ") + keys + "}\n");
    EXPECT_THAT(assay("run").err, ::testing::AllOf(HasSubstr("b.yaml:2"), HasSubstr(message)));
  }
}

TEST_F(Causes, DriftIsGroupedByWhatWasReplacedUnderTheTolerance) {
  rule(
      "each: {N: 1..4}\nrun: cat $ASSAY_PROJECT/$N\ncurrent: {policy: tolerance, abs: 0.01, why: "
      "sums}\n");
  const auto print = [&](const std::string& release, const std::string& first_sum,
                         const std::string& last_sum) {
    for (const std::string name : {"1", "2", "3", "4"})
      write(name, "release " + release + " (" + name + ")\nsum " +
                      (name == "1"   ? first_sum
                       : name == "4" ? last_sum
                                     : "1.5") +
                      "\n");
  };
  print("7", "1.5", "1.5");
  save_baselines();
  print("8", "1.501", "1.6");
  const std::string groups =
      "3 'release 7' became 'release 8'\n1 numbers differ by the order of 1e-1\n";
  EXPECT_EQ(groups_in(assay("run --json -")), groups);
  EXPECT_EQ(groups_in(assay("baseline review --json -")), groups);
  EXPECT_THAT(groups_in(assay("run b/2 --json -")), Not(HasSubstr("became")));
}

TEST_F(Causes, DiffShowsAChangeThatOnlyANewStepHides) {
  rule("run: cat $ASSAY_PROJECT/out\n");
  write("out", "step 0.5\nenergy 1.5\n");
  save_baselines();
  ASSERT_EQ(shell("git init -q && git add -A && git -c user.name=a -c user.email=a@b commit -qm a")
                .status,
            0);
  write("out", "step 0.5\nenergy 99.5\n");
  rule("run: cat $ASSAY_PROJECT/out\nnormalize: [{drop: ^energy}]\n");
  ASSERT_EQ(shell("assay run && assay baseline accept --force --why tidy").status, 0);
  EXPECT_THAT(assay("baseline diff HEAD").out,
              ::testing::AllOf(HasSubstr("99.5"), HasSubstr("a step that is new")));
}

}  // namespace
}  // namespace assay::testing
