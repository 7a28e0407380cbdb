#include "audit/audit_json.h"

#include "base/json_writing.h"
#include "rules/steps_yaml.h"

namespace assay {
namespace {

Json explained_line_json(const ExplainedLine& line) {
  const auto part_json = [](const LinePart& part) {
    return Json{{"text", part.text}, {"masked_by", or_null(part.masked_by)}};
  };
  return {{"line", line.number},
          {"dropped_by", or_null(line.dropped_by)},
          {"parts", json_list(line.parts, part_json)}};
}

Json explained_output_json(const ExplainedOutput& output) {
  Json steps = json_list(output.steps, rule_step_json);
  for (size_t i = 0; i < output.lines_touched.size(); ++i) {
    steps[i]["lines_touched"] = output.lines_touched[i];
  }
  for (const size_t i : output.unclosed) steps[i]["unclosed"] = true;
  return {{"name", output.name},
          {"format", name_of(output.format)},
          {"steps", steps},
          {"columns", json_list(output.columns,
                                [](const LogColumn& column) {
                                  return Json{{"name", column.name}, {"hidden", column.hidden}};
                                })},
          {"line_count", output.line_count},
          {"lines", json_list(output.lines, explained_line_json)}};
}

Json benchmark_audit_json(const BenchmarkAudit& audit) {
  const auto finding_json = [](const AuditFinding& finding) {
    return Json{{"id", finding.id},
                {"kind", name_of(finding.kind)},
                {"message", finding.message},
                {"accepted", finding.accepted.has_value()},
                {"why", or_null(finding.accepted)}};
  };
  const auto survivor_json = [](const Survivor& survivor) {
    return Json{{"id", survivor.id},
                {"file", survivor.file},
                {"line", survivor.line},
                {"change", survivor.change},
                {"cover", name_of(survivor.cover)},
                {"reason", survivor.reason},
                {"accepted", survivor.accepted.has_value()},
                {"why", or_null(survivor.accepted)}};
  };
  return {{"benchmark", audit.benchmark},
          {"skipped", or_null(audit.skipped)},
          {"error", or_null(audit.error)},
          {"findings", json_list(audit.findings, finding_json)},
          {"killed", audit.killed},
          {"uncounted", audit.uncounted},
          {"survivors", json_list(audit.survivors, survivor_json)},
          {"stale", json_list(audit.stale, [](const Acceptance& entry) { return entry.id; })}};
}

}  // namespace

Json to_json(const std::vector<Explanation>& explanations) {
  return {{"modes", json_list(explanations, [](const Explanation& entry) {
             return Json{{"run", entry.run},
                         {"benchmark", entry.benchmark},
                         {"mode", entry.mode},
                         {"variant", entry.variant},
                         {"failure", or_null(entry.failure)},
                         {"outputs", json_list(entry.outputs, explained_output_json)}};
           })}};
}

Json to_json(const std::vector<BenchmarkAudit>& audits) {
  return {{"benchmarks", json_list(audits, benchmark_audit_json)}};
}

}  // namespace assay
