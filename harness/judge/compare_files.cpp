#include "judge/compare_files.h"

#include <sys/stat.h>

#include <algorithm>
#include <cmath>

#include "compare/compare.h"
#include "os/file.h"
#include "os/host.h"
#include "os/zstd.h"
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
  if (has_bounds) policy.kind = PolicyKind::kTolerance;
  if (request.policy) policy.kind = *from_name<PolicyKind>(*request.policy);
  if (policy.kind != PolicyKind::kTolerance) {
    if (has_bounds)
      fail("--abs, --rel and --last-digit go only with the policy 'tolerance', not '{}'",
           *request.policy);
    return {.kind = policy.kind};
  }
  policy.bounds = {request.abs.value_or(policy.bounds.abs),
                   request.rel.value_or(policy.bounds.rel)};
  policy.last_digit = policy.last_digit || request.last_digit;
  return policy;
}

Reading reading_from_flags(const Mode& mode, const CompareRequest& request) {
  Reading reading = {
      request.format ? *from_name<Format>(*request.format) : mode.check.format_of(request.output),
      mode.check.steps_for(request.output)};
  if (reading.format != Format::kText && !(request.drop.empty() && request.mask.empty())) {
    fail("--drop and --mask work on lines, so not with the format '{}'", name_of(reading.format));
  }
  for (const std::string& pattern : request.drop)
    reading.steps.push_back({StepKind::kDrop, pattern});
  for (const std::string& pattern : request.mask)
    reading.steps.push_back({StepKind::kMask, pattern});
  return reading;
}

// Two readers of one pipe would each get a part, and the parts might agree.
void refuse_one_pipe_twice(const CompareRequest& request) {
  const auto status_of = [](const std::string& file) {
    struct stat status = {};
    ::stat(file == "-" ? "/dev/stdin" : file.c_str(), &status);
    return status;
  };
  const struct stat one = status_of(request.expected);
  const struct stat other = status_of(request.actual);
  const bool same_pipe =
      S_ISFIFO(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
  if (same_pipe || (request.expected == "-" && request.actual == "-"))
    fail("both sides are the same stream; only one can be");
}

// So that a compressed baseline can be named as it is.
std::unique_ptr<ByteSource> open_side(const std::string& file, Format format) {
  auto source = std::make_unique<FileSource>(file);
  if (file.ends_with(".zst") && format != Format::kBytes)
    return decompressed(std::move(source), file);
  return source;
}

}  // namespace

Comparison compare_files(const CompareRequest& request) {
  refuse_one_pipe_twice(request);
  const Mode mode = mode_from_rule(request);
  const Policy policy = policy_from_flags(mode.check.current, request);
  const Reading reading = reading_from_flags(mode, request);
  const auto expected = open_side(request.expected, reading.format);
  const auto actual = open_side(request.actual, reading.format);
  Findings findings;
  try {
    findings = compare_output(request.output, *expected, *actual, reading, policy,
                              {.threads = core_count()});
  } catch (const BadOutput& bad) {
    fail("cannot compare {} with {}: {}", request.expected, request.actual, bad.what());
  }

  Comparison comparison = conclude({findings}, policy);
  if (!comparison.agree) return comparison;
  if (findings.unclosed_scope) {
    const Step& step = reading.steps[*findings.unclosed_scope];
    comparison.agree = false;
    comparison.note = describe_unclosed_scope(step);
  } else if (findings.tokens.expected == 0 && !request.allow_empty) {
    comparison.agree = false;
    comparison.note =
        "both sides are blank after normalizing, so nothing was compared; --allow-empty accepts "
        "that";
  }
  return comparison;
}

}  // namespace assay
