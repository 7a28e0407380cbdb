#include "judge/compare_files.h"

#include <algorithm>
#include <cmath>

#include "compare/bounds_finder.h"
#include "compare/compare.h"
#include "execute/through.h"
#include "judge/bounds_warnings.h"
#include "judge/compare_outputs.h"
#include "judge/compared_side.h"
#include "judge/doubts.h"
#include "judge/measure_rounding.h"
#include "judge/open_scopes.h"
#include "judge/warnings.h"
#include "os/host.h"
#include "rules/rule_yaml.h"
#include "rules/rules.h"

namespace assay {
namespace {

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
                           const CompareRequest& request) {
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
      if (!step_fits(reading.steps.emplace_back(Step{kind, pattern}), reading.format))
        fail("{} works on {}, so not with the format '{}'", flag,
             kind == StepKind::kDropField ? "named fields" : "lines", name_of(reading.format));
    }
  };
  add_steps(StepKind::kDrop, "--drop", request.drop);
  add_steps(StepKind::kMask, "--mask", request.mask);
  add_steps(StepKind::kDropField, "--drop-field", request.drop_field);
  return reading;
}

// Whether finding the doubts takes another look at the files.
bool may_raise_doubts(const Policy& policy, const Reading& reading) {
  return !policy.fields.empty() || !policy.lines.empty() ||
         std::ranges::any_of(reading.steps,
                             [](auto& step) { return step.scope.until.has_value(); });
}

// A spec under which the output is read as the rule and the flags together say.
CheckSpec spec_for(const std::string& output, const Reading& reading) {
  CheckSpec spec = {.outputs = {}, .normalize = reading.steps};
  for (const std::string& name : reading.names)
    spec.outputs.push_back(
        {.file = name, .format = reading.format, .as = output, .dtype = reading.dtype});
  for (Step& step : spec.normalize) step.in.clear();
  return spec;
}

// The expected file stands for a golden one, so it vouches for an overflow.
std::vector<Warning> warnings_about(const OutputFile& expected, const OutputFile& actual,
                                    const Reading& reading, Policy policy,
                                    const Comparison& comparison) {
  // Those are for the rule's other outputs.
  std::erase_if(policy.fields, [&](auto& entry) { return !applies_to_output(entry, reading); });
  const CheckSpec spec = spec_for(expected.name, reading);
  const Outputs outputs = {{expected}};
  BoundsUse use = find_bounds_use(outputs, spec, policy);
  const std::vector<Warning> doubts =
      dead_field_doubts(use, policy, comparison, [&](const Policy& stricter) {
        return compare_outputs(outputs, {{actual}}, spec, stricter, core_count());
      });
  std::vector<Warning> warnings = std::move(use.warnings);
  for (const Warning& doubt : doubts)
    std::ranges::replace(warnings, doubt.subject, doubt, &Warning::subject);

  Inspection seen = inspect({.outputs = outputs}, spec, Nan::kIsCompared);
  seen.emptied.clear();  // which has failed the comparison, unless --allow-empty was given
  std::ranges::move(output_warnings(seen, nullptr), std::back_inserter(warnings));
  return warnings;
}

}  // namespace

ComparedFiles compare_files(const CompareRequest& request) {
  require_two_readable(request.expected, request.actual);
  const Mode mode = mode_from_rule(request);
  const Policy policy = policy_from_flags(mode.check.current, request);
  const std::string output = output_from_flags(mode.check, request);
  const Reading reading = reading_from_flags(mode.check, output, request);
  if (reading.format == Format::kFortran && !reading.dtype && is_tolerant(policy.kind))
    fail(
        "Fortran records do not say what they hold, so a tolerance needs --dtype, such as float64");
  const std::optional<Command> through = through_of(output, mode.check.outputs);
  const bool is_read_again = may_raise_doubts(policy, reading);
  const ComparedSide expected(request.expected, reading.format, through, is_read_again);
  const ComparedSide actual(request.actual, reading.format, through, is_read_again);
  Findings findings;
  try {
    findings = compare_output(output, expected.source(), actual.source(), reading, policy,
                              {.threads = core_count()});
  } catch (const BadOutput& bad) {
    fail("cannot compare {} with {}: {}", request.expected, request.actual, bad.what());
  }

  Comparison comparison = conclude({findings}, policy);
  if (comparison.rounding && comparison.numbers.failing > 0)
    note_unmeasured(comparison, "'assay compare' has no program with which to make rounding runs");
  if (!comparison.agree) return {comparison};
  OpenScopes open;  // the findings name a scope that opened again only if just one side has it
  if (findings.unclosed_scope) open.unclosed = &reading.steps[*findings.unclosed_scope];
  if (findings.reopened_scope) open.reopened[output] = &reading.steps[*findings.reopened_scope];
  if (const auto why = why_scopes_spoil(open, {})) {
    comparison.agree = false;
    comparison.note = *why;
  } else if (findings.tokens.expected == 0 && !request.allow_empty) {
    comparison.agree = false;
    comparison.note =
        "both sides are blank after normalizing, so nothing was compared; --allow-empty accepts "
        "that";
  }
  if (!comparison.agree || !is_read_again) return {comparison};
  std::vector<Warning> warnings =
      warnings_about(expected.file(output), actual.file(output), reading, policy, comparison);
  apply_allowances(mode.check.allow, warnings);
  return {comparison, warnings};
}

int status_of(const ComparedFiles& compared) {
  if (!compared.comparison.agree) return kStatusFailed;
  return open_doubt(compared.warnings) ? kStatusTrouble : kStatusOk;
}

}  // namespace assay
