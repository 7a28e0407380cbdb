// Pages that the program itself wrote.
#include "browser/chromium.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class RealPage : public TwoSides {
 protected:
  void SetUp() override { SKIP_WITHOUT_CHROMIUM(); }
};

TEST_F(RealPage, AMergedNightlyRunIsComparedWithLastNightsAndNotWithARunByDay) {
  for (const char* name : {"breaks", "deleted", "steady"}) rule("run: echo 1.5\n", name);
  rule("run: echo 1.5 $SIDE\nknown_failure: {verdict: mismatch, why: a bug}\n", "repaired");
  const std::string last_night = assay("run --json -").json()["run"];
  rule("run: echo 1.5 $SIDE\n", "breaks");
  rule("run: echo 1.5\n", "repaired");
  ASSERT_EQ(verdicts("breaks"), "mismatch");
  const Outcome merged = shell(R"(rm rules/deleted.yaml
      for i in 1 2; do assay run --shard $i/2 --json $i.json; done
      assay merge 1.json 2.json --html page.html)");
  ASSERT_EQ(merged.status, 1) << merged.err;

  const Json answer = act_on(read("page.html"), R"(return [texts(".since"), texts(".card li")];)");
  EXPECT_THAT(answer[0].dump(), HasSubstr(last_night));
  EXPECT_EQ(answer[1],
            Json::array({"breaks no-baseline -> mismatch", "repaired known-failure -> no-baseline",
                         "deleted no-baseline -> removed"}));
}

TEST_F(RealPage, ALongReproduceLineRunsFromAnotherFolder) {
  std::string script = "run: |\n";
  for (int i = 0; i < 31; ++i) script += "  : 'one of many lines" + std::string(80, '.') + "'\n";
  rule(script + "  echo \"it's 1.5 on $SIDE\"\n");
  ASSERT_EQ(assay("run --state 'my state' --html page.html").status, 1);
  const Json commands = act_on(read("page.html"), R"js(
      const after = (label) => shown("dt").find((e) => e.textContent === label).nextSibling.textContent;
      return [after("reproduce new"), after("next")];)js",
                               "#result=b:default:new");
  const Outcome pasted = shell("cd /\n" + commands[0].get<std::string>());
  EXPECT_EQ(pasted.out, "it's 1.5 on new\n") << pasted.err;
  EXPECT_THAT(commands[1].dump(), HasSubstr("my state"));
}

TEST_F(RealPage, AReproduceLineKeepsControlCharacters) {
  rule(R"(run_env: {ODD: "a\e[1m\r\u202e\u00e9"})"
       "\nrun: echo 1.5 $SIDE \"$ODD\"\n");
  ASSERT_EQ(assay("run --html page.html").status, 1);
  const Json command = act_on(read("page.html"), R"js(
      return shown("dt").find((e) => e.textContent === "reproduce new").nextSibling.textContent;)js",
                              "#result=b:default:new");
  EXPECT_EQ(shell(command.get<std::string>() + " | od -An -tx1 -j8").out,
            " 61 1b 5b 31 6d 0d e2 80 ae c3 a9 0a\n");
}

TEST_F(RealPage, ATrailingBlankInADiffIsVisible) {
  rule(
      "run: if [ $SIDE = ref ]; then echo 'sum 1.5'; else echo 'sum 1.5 '; fi\n"
      "current: {policy: exact}\n");
  ASSERT_EQ(assay("run --html page.html").status, 1);
  EXPECT_EQ(act_on(read("page.html"), R"(return texts(".diff :is(del, ins) span");)",
                   "#result=b:default:new"),
            Json::array({"sum 1.5", "sum 1.5·"}));
}

}  // namespace
}  // namespace assay::testing
