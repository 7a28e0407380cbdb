#include "audit/audit_findings.h"

#include <algorithm>

#include "audit/hidden_fields.h"
#include "audit/stable_id.h"
#include "audit/tolerance_probe.h"
#include "compare/input.h"
#include "judge/compare_outputs.h"
#include "judge/inspection.h"
#include "store/outputs.h"

namespace assay {
namespace {

void add_finding_once(std::vector<AuditFinding>& findings, AuditFinding finding) {
  if (std::ranges::count(findings, finding.id, &AuditFinding::id) == 0) {
    findings.push_back(std::move(finding));
  }
}

void find_hiding_steps(const Expectation& entry, const std::vector<Capture>& faked,
                       std::vector<AuditFinding>& findings) {
  const Mode& mode = *entry.mode;
  for (const OutputFile& file : declared_outputs(entry.runs[0].outputs, mode.check).files) {
    const std::vector<Step> steps = mode.check.steps_for(file.name);
    for (const HiddenResults& hidden : hidden_results_in(file.name, mode, entry.runs, faked)) {
      const Step& step = steps[hidden.step];
      add_finding_once(findings,
                       {stable_id('f', describe(step)), FindingKind::kHidesStableNumbers,
                        printable(fmt::format(
                            "{}: {} removes {} that no rerun changed, such as {} at {}{}: {}",
                            to_string(step.where), describe(step), count_of(hidden.count, "number"),
                            one_line(hidden.number, 40), file.name,
                            hidden.line > 0 ? fmt::format(":{}", hidden.line) : "", hidden.text))});
    }
  }
}

void find_loose_tolerance(const Expectation& entry, const char* key, const Policy& policy,
                          std::vector<AuditFinding>& findings) {
  const Mode& mode = *entry.mode;
  const Outputs outputs = declared_outputs(entry.runs[0].outputs, mode.check);
  ToleranceProbe probe(policy);
  for (const OutputFile& file : outputs.files) {
    probe.add_output(*open_output(file), reading_of(file.name, mode.check, outputs.paths));
  }
  const std::optional<std::string> weakness = probe.weakness();
  if (!weakness) return;
  // Other bounds are another finding, which an old acceptance must not cover.
  std::string bounds =
      fmt::format("{} {} {} {}", key, mode.name, policy.bounds.abs, policy.bounds.rel);
  for (const LineBounds& line : policy.lines) {
    bounds += fmt::format(" {} {} {}", line.match, line.bounds.abs, line.bounds.rel);
  }
  for (const FieldBounds& field : policy.fields) {
    bounds += fmt::format(" {} {} {} {} {} {}", field.name, field.match, field.in, field.bounds.abs,
                          field.bounds.rel, field.scaled);
    if (field.scope != Scope()) bounds += " " + describe_subject(field);
  }
  add_finding_once(
      findings, {stable_id('f', bounds), FindingKind::kLooseTolerance,
                 printable(fmt::format("{}: under the tolerance of '{}' ({}){}, {}",
                                       to_string(policy.where), key, describe_tolerance(policy),
                                       mode.name == kDefaultMode ? "" : " in the mode " + mode.name,
                                       *weakness))});
}

}  // namespace

std::vector<Policy> current_policies(const Mode& mode) {
  std::vector<Policy> policies = mode.policies;
  policies.insert(policies.begin(), mode.check.current);
  return policies;
}

std::vector<HiddenResults> hidden_results_in(const std::string& name, const Mode& mode,
                                             const std::vector<Capture>& runs,
                                             const std::vector<Capture>& faked) {
  std::vector<OpenOutput> outputs;
  std::vector<PrivatePath> paths;
  const auto add = [&](const Capture& run) {
    const auto file = std::ranges::find(run.outputs.files, name, &OutputFile::name);
    if (file == run.outputs.files.end()) return;
    outputs.emplace_back([file] { return open_output(*file); });
    std::ranges::copy(run.outputs.paths, std::back_inserter(paths));
  };
  std::ranges::for_each(runs, add);
  if (outputs.size() < runs.size()) return {};
  std::ranges::for_each(faked, add);
  const Reading reading = reading_of(name, mode.check, paths);
  if (reading.steps.empty()) return {};
  const Format format = Input(*outputs[0](), reading).format();
  if (format == Format::kText) return find_hidden_results(outputs, reading, runs.size());
  std::vector<HiddenResults> found = find_hidden_fields(outputs, reading, runs.size());
  if (format != Format::kCsv) return found;
  for (HiddenResults& hidden : find_hidden_results(outputs, reading, runs.size())) {
    if (reading.steps[hidden.step].kind != StepKind::kDropField) found.push_back(std::move(hidden));
  }
  return found;
}

std::vector<AuditFinding> findings_of(const std::vector<Expectation>& modes,
                                      const std::vector<std::vector<Capture>>& faked) {
  std::vector<AuditFinding> findings;
  for (size_t i = 0; i < modes.size(); ++i) {
    const Expectation& entry = modes[i];
    const Mode& mode = *entry.mode;
    const std::vector<Policy> policies = current_policies(mode);
    const auto uses_steps = [](const Policy& policy) { return policy.kind != PolicyKind::kExact; };
    if (std::ranges::any_of(policies, uses_steps) || uses_steps(mode.check.baseline))
      find_hiding_steps(entry, faked.empty() ? std::vector<Capture>() : faked[i], findings);
    for (const Policy& policy : policies) find_loose_tolerance(entry, "current", policy, findings);
    const bool is_inherited =
        mode.check.baseline.where == mode.check.current.where &&
        describe_tolerance(mode.check.baseline) == describe_tolerance(mode.check.current);
    if (!is_inherited) find_loose_tolerance(entry, "baseline", mode.check.baseline, findings);
  }
  return findings;
}

}  // namespace assay
