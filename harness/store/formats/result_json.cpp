#include "store/formats/result_json.h"

#include "base/json_writing.h"
#include "model/signature.h"
#include "store/formats/comparison_json.h"
#include "store/formats/timing_json.h"

namespace assay {
namespace {

template <class Value>
Json json_or_null(const std::optional<Value>& value) {
  return value ? to_json(*value) : Json();
}

ProvenanceChange read_changed(const JsonReader& json) {
  return {json.at("what").text(), json.at("before").text(), json.at("after").text()};
}

Json warning_json(const Warning& warning) { return to_json(warning); }

Warning read_warning(const JsonReader& json) {
  return {json.at("kind").choice<WarningKind>(), json.at("message").text(),
          json.text_or_empty("subject"), json.text_or_empty("allowed")};
}

Json step_use_json(const StepUse& use) {
  Json json = {{"step", use.step},
               {"reference_lines", use.reference_lines},
               {"candidate_lines", use.candidate_lines}};
  put_unless_empty(json, "why", use.why);
  put_unless_empty(json, "where", use.where);
  return json;
}

StepUse read_step_use(const JsonReader& json) {
  return {json.at("step").text(), json.text_or_empty("why"), json.text_or_empty("where"),
          json.at("reference_lines").count(), json.at("candidate_lines").count()};
}

Json reproduction_json(const Reproduction& side) {
  return {{"variant", side.variant}, {"outputs", side.outputs}, {"command", side.command}};
}

Reproduction read_reproduction(const JsonReader& json) {
  return {json.at("variant").text(), json.at("outputs").text(), json.at("command").text()};
}

FailedSide read_failed_side(const JsonReader& json) {
  const auto stage = json.at("stage").choice<Stage>();
  const auto command = json.find("timed_out");
  return {json.at("side").choice<Role>(), stage,
          command ? command->choice<Stage>() : std::min(stage, Stage::kRun)};
}

std::optional<BuildFigures> read_build_of(const JsonReader& result, const char* side) {
  const auto build = result.find("build");
  return build ? build->optional(side, read_build_figures) : std::nullopt;
}

Json clues_json(const Clues& clues) {
  Json json = {{"rule", clues.rule}};
  put_unless_empty(json, "suspicions", json_list(clues.suspicions, warning_json));
  put_unless_empty(json, "found_fields", clues.found_fields);
  put_unless_empty(json, "fingerprint", clues.fingerprint);
  put_unless_empty(json, "is_performance", clues.is_performance);
  return json;
}

Clues read_clues(const JsonReader& json) {
  return {json.at("rule").text(), json.list("suspicions", read_warning),
          json.list("found_fields", &JsonReader::text), json.text_or_empty("fingerprint"),
          json.optional("is_performance", &JsonReader::flag).value_or(false)};
}

Json triage_json(const Triage& triage) {
  Json json;
  put_unless_empty(json, "cause", triage.cause);
  put_unless_empty(json, "pass", triage.pass);
  put_unless_empty(json, "cure", triage.cure);
  put_unless_empty(json, "note", triage.note);
  return json;
}

Triage read_triage(const JsonReader& json) {
  return {json.text_or_empty("cause"), json.text_or_empty("pass"), json.text_or_empty("cure"),
          json.text_or_empty("note")};
}

bool read_too_slow(const JsonReader& result) {
  if (const auto flag = result.optional("too_slow", &JsonReader::flag)) return *flag;
  // 0.2 stored this only in words.
  return result.find("timing") && contains(result.at("reason").text(), "--max-slowdown forbids");
}

}  // namespace

Json to_json(const Warning& warning) {
  Json json = {{"kind", name_of(warning.kind)}, {"message", warning.message}};
  put_unless_empty(json, "subject", warning.subject);
  put_unless_empty(json, "allowed", warning.allowed);
  return json;
}

Json changes_json(const std::vector<ProvenanceChange>& changes) {
  return json_list(changes, [](const ProvenanceChange& change) {
    return Json{{"what", change.what}, {"before", change.before}, {"after", change.after}};
  });
}

Json change_names_json(const std::vector<ProvenanceChange>& changes) {
  return json_list(changes, [](const ProvenanceChange& change) { return change.what; });
}

Json to_json(const Result& result) {
  Json json = {{"benchmark", result.benchmark},
               {"mode", result.mode},
               {"candidate", or_null(result.candidate)},
               {"verdict", name_of(result.verdict)},
               {"status", result.status},
               {"reason", result.reason},
               {"signature", or_null(signature_of(result))},
               {"moved", result.moved ? Json(name_of(*result.moved)) : Json()}};
  json["changed"] = change_names_json(result.changed);
  json["warnings"] = json_list(result.warnings, warning_json);
  json["current"] = json_or_null(result.current);
  json["baseline"] = json_or_null(result.baseline);
  json["timing"] = json_or_null(result.timing);
  json["candidate_baseline"] = json_or_null(result.candidate_baseline);
  const auto& failure = result.failure;
  json["failure"] =
      failure ? Json{{"side", name_of(failure->side)}, {"stage", name_of(failure->stage)}} : Json();
  if (failure && failure->stage == Stage::kTimeout)
    json["failure"]["timed_out"] = name_of(failure->command);
  json["build"] = result.reference_build || result.candidate_build
                      ? Json{{"reference", json_or_null(result.reference_build)},
                             {"candidate", json_or_null(result.candidate_build)}}
                      : Json();
  if (result.status == kStatusFailed && result.timing) json["too_slow"] = result.is_too_slow;
  if (!result.clues.empty()) json["clues"] = clues_json(result.clues);
  put_unless_empty(json, "triage", triage_json(result.triage));
  put_unless_empty(json, "wants_timing", result.wants_timing);
  put_unless_empty(json, "rerun", json_or_null(result.rerun));
  put_unless_empty(json, "changes", changes_json(result.changed));
  put_unless_empty(json, "pin", result.pin);
  put_unless_empty(json, "log", result.log);
  put_unless_empty(json, "steps", json_list(result.steps, step_use_json));
  put_unless_empty(json, "sides", json_list(result.sides, reproduction_json));
  put_unless_empty(json, "suggestion", result.suggestion);
  put_unless_empty(json, "next", result.next);
  put_unless_empty(json, "seconds", json_figure(result.seconds));
  return json;
}

Result read_result(const JsonReader& json) {
  return {.benchmark = json.at("benchmark").text(),
          .mode = json.at("mode").text(),
          .candidate = json.optional("candidate", &JsonReader::text),
          .verdict = json.at("verdict").choice<Verdict>(),
          .status = static_cast<int>(json.at("status").count(kStatusDrift)),
          .reason = json.at("reason").text(),
          .moved = json.optional("moved", &JsonReader::choice<Moved>),
          .changed = json.list("changes", read_changed),
          .warnings = json.list("warnings", read_warning),
          .current = json.optional("current", read_comparison),
          .baseline = json.optional("baseline", read_comparison),
          .rerun = json.optional("rerun", read_comparison),
          .wants_timing = json.optional("wants_timing", &JsonReader::flag).value_or(false),
          .timing = json.optional("timing", read_timing),
          .pin = json.text_or_empty("pin"),
          .log = json.text_or_empty("log"),
          .steps = json.list("steps", read_step_use),
          .sides = json.list("sides", read_reproduction),
          .suggestion = json.text_or_empty("suggestion"),
          .next = json.text_or_empty("next"),
          .seconds = json.number_or_zero("seconds"),
          .candidate_baseline = json.optional("candidate_baseline", read_comparison),
          .failure = json.optional("failure", read_failed_side),
          .reference_build = read_build_of(json, "reference"),
          .candidate_build = read_build_of(json, "candidate"),
          .is_too_slow = read_too_slow(json),
          .clues = json.optional("clues", read_clues).value_or(Clues()),
          .signature = json.optional("signature", &JsonReader::text).value_or(""),
          .triage = json.optional("triage", read_triage).value_or(Triage())};
}

Json to_json(const BuildFigures& figures) {
  Json json = {{"seconds", json_figure(figures.seconds)}, {"code_bytes", figures.code_bytes}};
  put_unless_empty(json, "checksum", figures.checksum);
  put_unless_empty(json, "id", figures.id);
  return json;
}

BuildFigures read_build_figures(const JsonReader& json) {
  return {json.at("seconds").number(), json.at("code_bytes").count(),
          json.text_or_empty("checksum"), json.text_or_empty("id")};
}

}  // namespace assay
