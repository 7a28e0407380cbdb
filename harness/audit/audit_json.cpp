#include "audit/audit_json.h"

#include "base/json_writing.h"

namespace assay {
namespace {

void put_scope_keys(Json& json, const Scope& scope) {
  put_unless_empty(json, "from", or_null(scope.from));
  put_unless_empty(json, "until", or_null(scope.until));
}

// With the keys that it has in a rule.
Json rule_step_json(const Step& step) {
  Json json = {
      {name_of(step.kind), step.kind == StepKind::kSort ? Json(true) : Json(step.pattern)}};
  put_unless_empty(json, "following", step.following);
  put_scope_keys(json, step.scope);
  put_unless_empty(json, "in", step.in);
  put_unless_empty(json, "why", step.why);
  return json;
}

Json mode_suggestion_json(const ModeSuggestion& mode) {
  const Suggestion& suggestion = mode.suggestion;
  Json timer;
  if (suggestion.timer) {
    timer = {{"match", suggestion.timer->match}, {"unit", name_of(suggestion.timer->unit)}};
    put_scope_keys(timer, suggestion.timer->scope);
  }
  const auto step_json = [](const SuggestedStep& suggested) {
    Json json = rule_step_json(suggested.step);
    json["guess"] = suggested.guess;
    return json;
  };
  const auto movement_json = [](const Movement& moved) -> Json {
    if (moved.line == 0) return {{"output", moved.output}, {"message", moved.one}};
    return {{"output", moved.output}, {"line", moved.line}, {"texts", {moved.one, moved.other}}};
  };
  return {{"mode", mode.mode},
          {"steps", json_list(suggestion.steps, step_json)},
          {"timer", timer},
          {"unexplained", json_list(suggestion.unexplained, movement_json)},
          {"unexplained_count", suggestion.unexplained_count}};
}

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

Json to_json(const std::vector<ModeSuggestion>& modes, const std::optional<std::string>& written) {
  return {{"modes", json_list(modes, mode_suggestion_json)}, {"written", or_null(written)}};
}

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
