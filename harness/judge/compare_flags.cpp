#include "judge/compare_flags.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "judge/compare_outputs.h"
#include "rules/rule_yaml.h"
#include "rules/rules.h"

namespace assay {

Mode mode_from_rule(const CompareRequest& request) {
  if (!request.rule) {
    if (request.mode) fail("--mode needs --rule");
    return {};
  }
  Mistakes mistakes;
  const Benchmark rule =
      parse_rule(read_rule_file(*request.rule), *request.rule, "", {.needs_run = false}, mistakes);
  mistakes.throw_if_any();
  if (!request.mode) return rule.shared;
  const Mode* mode = rule.find_mode(*request.mode);
  if (!mode) fail("{} has no mode '{}'", *request.rule, *request.mode);
  return *mode;
}

Policy policy_from_flags(Policy policy, const CompareRequest& request) {
  for (const auto& [flag, value] :
       {std::pair("--abs", request.abs), std::pair("--rel", request.rel)}) {
    if (value && !(std::isfinite(*value) && *value >= 0))
      fail("{} must be a number, 0 or more, not {}", flag, *value);
  }
  const bool has_bounds = request.abs || request.rel || request.last_digit;
  const PolicyKind own_kind = policy.kind;
  if (has_bounds) policy.kind = PolicyKind::kTolerance;
  if (request.policy) policy.kind = *from_name<PolicyKind>(*request.policy);
  if (policy.kind != PolicyKind::kTolerance) {
    if (has_bounds)
      fail("--abs, --rel and --last-digit go only with the policy 'tolerance', not '{}'",
           *request.policy);
    return policy.kind == own_kind ? policy : Policy{.kind = policy.kind};
  }
  policy.bounds = {request.abs.value_or(policy.bounds.abs),
                   request.rel.value_or(policy.bounds.rel)};
  policy.last_digit = policy.last_digit || request.last_digit;
  return policy;
}

std::string output_from_flags(const CheckSpec& spec, const CompareRequest& request) {
  std::vector<std::string> known;
  for (const OutputRule& rule : spec.outputs) known.push_back(rule.label());
  if (!request.output) return known.size() == 1 ? known[0] : kStdout;
  const auto declares = [&](const OutputRule& rule) { return rule.declares(*request.output); };
  if (request.rule && std::ranges::none_of(spec.outputs, declares)) {
    fail("{} declares no output '{}'; it has {}{}", *request.rule, one_line(*request.output),
         join(known, ", "), did_you_mean(*request.output, known));
  }
  return *request.output;
}

Reading reading_from_flags(const CheckSpec& spec, const std::string& output,
                           const CompareRequest& request, bool is_one_of_many) {
  Reading reading = reading_of(output, spec, {});
  if (request.format) reading.format = *from_name<Format>(*request.format);
  if (request.dtype) {
    if (!has_records(reading.format))
      fail("--dtype goes only with the format 'fortran' or 'gpu-copies'");
    reading.dtype = *from_name<RecordType>(*request.dtype);
  }
  std::erase_if(reading.steps, [&](const Step& step) { return !step_fits(step, reading.format); });
  const auto add_steps = [&](StepKind kind, const char* flag,
                             const std::vector<std::string>& patterns) {
    for (const std::string& pattern : patterns) {
      if (step_fits({kind, pattern}, reading.format)) {
        reading.steps.push_back({kind, pattern});
      } else if (request.format || !is_one_of_many) {
        fail("{} works on {}, so not with the format '{}'", flag,
             kind == StepKind::kDropField ? "named fields" : "lines", name_of(reading.format));
      }
    }
  };
  add_steps(StepKind::kDrop, "--drop", request.drop);
  add_steps(StepKind::kMask, "--mask", request.mask);
  add_steps(StepKind::kDropField, "--drop-field", request.drop_field);
  return reading;
}

}  // namespace assay
