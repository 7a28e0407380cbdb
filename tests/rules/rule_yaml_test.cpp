#include "rules/rule_yaml.h"

#include <gmock/gmock.h>

#include <fstream>

#include "base/json.h"
#include "model/metric_table.h"
#include "rules/output_yaml.h"
#include "rules/policy_yaml.h"
#include "rules/rule_keys.h"
#include "rules/steps_yaml.h"
#include "rules/timing_yaml.h"
#include "support/sandbox.h"

namespace assay {
namespace {

constexpr const char* kTwoVariants = "reference: ref\nvariants: {ref: {}, new: {}}\n";

Benchmark rule_from(const std::string& rule, const std::string& suite = kTwoVariants) {
  Mistakes mistakes;
  const auto parsed = parse_suite(suite, "suite.yaml", mistakes);
  const auto look_at = [](const std::string& path) {
    return path.starts_with("tree") ? PathKind::kFolder : PathKind::kMissing;
  };
  Benchmark benchmark =
      parse_rule(rule, "r.yaml", "r", {parsed ? &*parsed : nullptr, {look_at}}, mistakes);
  mistakes.throw_if_any();
  return benchmark;
}

std::string mistakes_in_rule(const std::string& rule, const std::string& suite = kTwoVariants) {
  try {
    rule_from(rule, suite);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(RuleYaml, AMistakeNamesItsLineAndTheFix) {
  const std::pair<const char*, const char*> cases[] = {
      {"normalise: []", "did you mean 'normalize'?"},
      {"run: again", "repeated key 'run'"},
      {"timeout: soon", "must be a number"},
      {"timeout: 0", "more than 0"},
      {"max_output: 10 parsecs", "a size such as"},
      {"purpose: speed", "correctness, performance, both"},
      {"skip: true", "takes the reason"},
      {"variants: [nwe]", "did you mean 'new'?"},
      {"source: nowhere", "is not a folder"},
      {"dir: ../up", "must stay inside"},
      {"outputs: []", "nothing would be compared"},
      {"outputs: [/tmp/x]", "outside the copy"},
      {"outputs: [a, {file: 'b*', as: a}]", "two outputs"},
      {"outputs: [data/x]\nsource: tree\nlink: [data]", "under the link"},
      {"normalize: [{drop: '(?=x)'}]", "no lookaround"},
      {"normalize: [{drop: \"\\btime\"}]", "single quotes"},
      {"normalize: [{drop: a, mask: b}]", "does one thing"},
      {"normalize: [{mask: a, following: 1}]", "only with 'drop'"},
      {"normalize: [{drop: a, in: stdot}]", "did you mean 'stdout'?"},
      {"normalize: [{drop: }]", "needs a value"},
      {"current: {policy: tolerance, rel: 0.1}", "needs a 'why'"},
      {"baseline: {policy: tolerance, rel: 0,001}", "decimal mark"},
      {"baseline: {policy: exact, abs: 1}", "only with 'policy: tolerance'"},
      {"baseline: {policy: tolerance, max_differing: 200%}", "0% to 100%"},
      {"timer: {match: 'took', unit: ms}", "one capture group"},
      {"timing: {min_runs: 9, max_runs: 3}", "more than 'max_runs'"},
      {"known_failure: {verdict: mismatch}", "needs 'why'"},
      {"known_failure: {verdict: pass, why: x}", "mismatch, candidate-failed"},
      {"modes: {a/b: {}}", "folder's name"},
      {"modes: {a: {prepare: x}}", "move it out of the mode"},
      {"env: {FLAGS: [a, b]}", "single value"},
  };
  for (const auto& [line, words] : cases) {
    EXPECT_THAT(mistakes_in_rule(std::string("run: x\n") + line),
                ::testing::AllOf(::testing::HasSubstr("r.yaml:2: "), ::testing::HasSubstr(words)))
        << line;
  }
}

TEST(RuleYaml, AllMistakesComeAtOnce) {
  EXPECT_THAT(mistakes_in_rule("rnu: x\ntimeout: -1\nbuild: {a: b}\n"),
              ::testing::ContainsRegex("r.yaml:1: .*r.yaml:2: .*r.yaml:3: "));
}

TEST(RuleYaml, TheSuiteIsCheckedToo) {
  EXPECT_THAT(mistakes_in_rule("run: x", "reference: rfe\nvariants: {ref: {}}"),
              ::testing::HasSubstr("suite.yaml:1: no variant 'rfe'"));
  EXPECT_THAT(mistakes_in_rule("run: x", std::string(kTwoVariants) + "candidates: [ref]"),
              ::testing::HasSubstr("validate nothing"));
  EXPECT_THAT(mistakes_in_rule("run: x", std::string(kTwoVariants) + "defaults: {timout: 1}"),
              ::testing::HasSubstr("suite.yaml:3: unknown key"));
}

TEST(RuleYaml, ModeOverridesRuleAndRuleOverridesDefaults) {
  const Benchmark benchmark = rule_from(
      "run: x\ntimeout: 2\nnormalize: [{drop: b}]\nexpect: {exit: 3}\ncurrent: exact\n"
      "modes:\n  plain:\n  own: {timeout: 3, normalize: [{drop: c}], expect: {allow_nan: true}, "
      "max_output: 1.5 KiB}\n",
      std::string(kTwoVariants) +
          "defaults: {timeout: 1, normalize: [{drop: a}], timing: {max_runs: 3}}");
  const Mode& own = *benchmark.find_mode("own");
  EXPECT_EQ(benchmark.find_mode("plain")->run.limits.timeout, 2);
  EXPECT_EQ(own.run.limits.timeout, 3);
  ASSERT_EQ(own.check.normalize.size(), 3);
  EXPECT_EQ(own.check.normalize[0].pattern + own.check.normalize[1].pattern +
                own.check.normalize[2].pattern,
            "abc");
  EXPECT_TRUE(own.check.expect.exits[0].status == 3 && own.check.expect.allow_nan);
  EXPECT_EQ(own.check.baseline.kind, PolicyKind::kExact);
  EXPECT_EQ(own.timing.min_runs, 3);
  EXPECT_EQ(own.run.limits.max_output, 1536);
}

TEST(RuleYaml, TheSchemasHaveTheParsersKeys) {
  const auto schema = [](const char* name) {
    return Json::parse(std::ifstream(testing::source_folder() / "schema" / name));
  };
  const Json rule = schema("rule.schema.json");
  const Json suite = schema("suite.schema.json");
  Json parts = rule["$defs"];
  for (const char* name : {"check.schema.json", "timing.schema.json"})
    parts.update(schema(name)["$defs"]);
  const std::pair<const Json&, const Keys&> mappings[] = {{rule, kRuleKeys},
                                                          {parts["mode"], kModeKeys},
                                                          {parts["output"], kOutputKeys},
                                                          {parts["step"], kStepKeys},
                                                          {parts["expect"], kExpectKeys},
                                                          {parts["tolerance"], kPolicyKeys},
                                                          {parts["line_bounds"], kLineBoundsKeys},
                                                          {parts["field_bounds"], kFieldBoundsKeys},
                                                          {parts["timer"], kTimerKeys},
                                                          {parts["timing"], kTimingKeys},
                                                          {parts["pin"], kPinKeys},
                                                          {parts["value"], kValueKeys},
                                                          {parts["audit"], kAuditKeys},
                                                          {parts["acceptance"], kAcceptanceKeys},
                                                          {suite, kSuiteKeys},
                                                          {suite["$defs"]["variant"], kVariantKeys},
                                                          {suite["$defs"]["slurm"], kSlurmKeys}};
  for (const auto& [mapping, keys] : mappings) {
    Keys in_schema;
    for (const auto& property : mapping["properties"].items()) in_schema.push_back(property.key());
    EXPECT_THAT(in_schema, ::testing::UnorderedElementsAreArray(keys));
  }
  const auto choices = [&](const char* part, const char* key) {
    return parts[part]["properties"][key]["enum"].get<Keys>();
  };
  EXPECT_EQ(choices("mode", "purpose"), all_names<Purpose>());
  EXPECT_EQ(choices("output", "format"), all_names<Format>());
  EXPECT_EQ(choices("tolerance", "policy"), all_names<PolicyKind>());
  EXPECT_EQ(choices("timer", "unit"), all_names<TimerUnit>());
  EXPECT_THAT(choices("timing", "metric"), ::testing::UnorderedElementsAreArray(headline_words()));
}

}  // namespace
}  // namespace assay
