#include "rules/mode_yaml.h"

#include <algorithm>

#include "base/text.h"
#include "rules/expect_yaml.h"
#include "rules/output_yaml.h"
#include "rules/policy_yaml.h"
#include "rules/rule_keys.h"
#include "rules/rule_values.h"
#include "rules/steps_yaml.h"
#include "rules/timing_yaml.h"

namespace assay {
namespace {

std::optional<std::string> read_skip(const YamlField& field) {
  const std::string reason(trim(field.text()));
  const std::string word = lower_case(reason);
  if (word == "false" || word == "no") return std::nullopt;
  if (word == "true" || word == "yes")
    field.complain("'skip' takes the reason, such as: skip: needs a licence");
  return reason;
}

std::vector<std::string> read_inner_paths(const YamlField& field) {
  std::vector<std::string> paths;
  for (const YamlField& item : field.items()) paths.push_back(read_inner_path(item));
  return paths;
}

// `env` and `run_env` add to those of the outer levels, and do not replace them.
void add_level(const YamlField& field, std::vector<EnvironmentLevel>& levels) {
  if (auto level = read_env(field); !level.empty()) levels.push_back(std::move(level));
}

// Of a list of policies, those that name candidates go to `mode.policies`. The first of the others
// is the policy for all remaining candidates.
void read_current(const YamlField& field, const Suite* suite, Mode& mode) {
  mode.policies.clear();
  std::optional<Policy> general;
  if (field.is_list() && field.items().empty()) field.complain("'current' needs a policy");
  for (const YamlField& item : field.is_list() ? field.items() : std::vector{field}) {
    Policy policy = read_policy(item);
    if (const auto candidates = item.is_map() ? item.find("candidates") : std::nullopt) {
      policy.candidates = read_variant_names(*candidates, suite);
      mode.policies.push_back(std::move(policy));
    } else if (!general) {
      general = std::move(policy);
    } else {
      item.complain("this policy would never apply, since an earlier one has no 'candidates'");
    }
  }
  mode.check.current = general.value_or(Policy{.where = field.where()});
}

void merge_allowances(const YamlField& field, Allowances& allowed) {
  std::vector<std::string> doubts = all_names<WarningKind>();
  std::erase_if(doubts, [](auto& name) { return !is_doubt(*from_name<WarningKind>(name)); });
  field.allow_keys(doubts);
  for (const YamlField& entry : field.entries()) {
    const auto kind = from_name<WarningKind>(entry.key());
    const std::string why = entry.is_null() ? "" : one_line(trim(entry.any_text()), 600);
    const std::string word = lower_case(why);
    if (why.empty() || word == "true" || word == "false" || word == "yes" || word == "no") {
      entry.complain(
          fmt::format("'{}' needs the reason why it is no doubt here, for whoever reads the report",
                      one_line(entry.key())));
    }
    if (kind) allowed[*kind] = why;
  }
}

double read_seconds(const YamlField& field) {
  if (parse_number(field.any_text()) == 0.0)
    field.complain("'timeout' must be more than 0 seconds");
  return field.number();
}

void merge_timeout(const YamlField& field, Mode& mode) {
  if (!field.is_map()) {
    mode.build.limits.timeout = mode.run.limits.timeout = read_seconds(field);
    return;
  }
  field.allow_keys(kTimeoutKeys);
  if (const auto build = field.find("build")) mode.build.limits.timeout = read_seconds(*build);
  if (const auto run = field.find("run")) mode.run.limits.timeout = read_seconds(*run);
}

std::vector<GoldenKey> read_golden_keys(const YamlField& field) {
  if (field.is_null()) return {};
  std::vector<GoldenKey> keys;
  for (const YamlField& entry : field.is_map() ? field.entries() : std::vector{field})
    keys.push_back({field.is_map() ? entry.key() : kStdout, entry.texts(), entry.where()});
  std::erase_if(keys, [](const GoldenKey& key) { return key.names.empty(); });
  return keys;
}

void apply_run(const YamlField& field, ModeDraft& draft) {
  Command& command = draft.mode.run.command;
  draft.takes_back_run = field.is_null();
  command = draft.takes_back_run ? Command() : read_command(field);
}

void apply_building_key(const YamlField& field, BuildSpec& build) {
  const std::string& key = field.key();
  if (key == "source") build.source.folder = field.text();
  if (key == "dir") build.source.dir = read_inner_path(field);
  if (key == "link") build.source.link = read_inner_paths(field);
  if (key == "copy") build.source.copy = read_inner_paths(field);
  if (key == "build") build.command = read_optional_command(field);
  if (key == "env") add_level(field, build.env);
}

void apply_running_key(const YamlField& field, const Suite* suite, Mode& mode) {
  constexpr int kMostRepeats = 10'000;
  const std::string& key = field.key();
  if (key == "run_env") add_level(field, mode.run.env);
  if (key == "stdin") mode.run.stdin_file = field.any_text();
  if (key == "outputs") mode.run.outputs = mode.check.outputs = read_outputs(field);
  if (key == "merge_stderr") mode.run.merge_stderr = field.flag();
  if (key == "repeat") mode.repeat = static_cast<int>(field.integer(1, kMostRepeats));
  if (key == "max_output")
    mode.build.limits.max_output = mode.run.limits.max_output = read_size(field);
  if (key == "timeout") merge_timeout(field, mode);
  if (key == "skip") mode.skip = read_skip(field);
  if (key == "variants") {
    mode.variants = read_variant_names(field, suite);
    if (mode.variants.empty())
      field.complain("'variants' is empty; leave it out for all, or use 'skip'");
  }
}

void apply_judging_key(const YamlField& field, const Suite* suite, Mode& mode) {
  const std::string& key = field.key();
  if (key == "purpose") mode.purpose = field.choice<Purpose>();
  if (key == "normalize")
    std::ranges::move(read_steps(field), std::back_inserter(mode.check.normalize));
  if (key == "expect") merge_expectations(field, mode.check.expect);
  if (key == "current") read_current(field, suite, mode);
  if (key == "baseline") {
    mode.check.baseline = read_policy(field);
    if (!mode.check.baseline.candidates.empty())
      field.complain("'candidates' goes only with the policies of 'current'");
  }
  if (key == "timing") merge_timing(field, mode.timing);
  if (key == "allow") merge_allowances(field, mode.check.allow);
  if (key == "audit") mode.audit = read_audit(field);
  if (key == "timer")
    mode.timer = field.is_null() ? std::nullopt : std::optional(read_timer_rule(field));
  if (key == "known_failure") merge_pins(field, suite, mode.pins);
}

}  // namespace

std::optional<Command> read_optional_command(const YamlField& field) {
  return field.is_null() ? std::nullopt : std::optional(read_command(field));
}

void apply_level(const YamlField& level, const Suite* suite, ModeDraft& draft) {
  for (const YamlField& field : level.entries()) {
    draft.set_at[field.key()] = field.where();
    apply_building_key(field, draft.mode.build);
    apply_running_key(field, suite, draft.mode);
    apply_judging_key(field, suite, draft.mode);
    if (field.key() == "golden") draft.golden = read_golden_keys(field);
    if (field.key() == "run") apply_run(field, draft);
  }
}

}  // namespace assay
