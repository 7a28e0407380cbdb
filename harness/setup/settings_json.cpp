#include "setup/settings_json.h"

#include "base/json.h"
#include "base/json_writing.h"
#include "base/text.h"
#include "model/metric_table.h"
#include "os/process.h"

namespace assay {
namespace {

std::string policy_text(const Policy& policy) {
  std::string text(name_of(policy.kind));
  if (is_tolerant(policy.kind)) text += ": " + describe_tolerance(policy);
  return policy.why.empty() ? text : fmt::format("{} ({})", text, policy.why);
}

Json expectations_json(const ExpectSpec& expect) {
  const Json exits = json_list(expect.exits, [](const ExpectedExit& exit) {
    return exit.by_signal ? Json(signal_name(exit.status - kSignalStatus)) : Json(exit.status);
  });
  Json json = {{"exit", exits.size() == 1 ? exits[0] : exits},
               {"min_numbers", expect.min_numbers.value_or(1)}};
  if (!expect.match.empty()) json["match"] = expect.match;
  if (!expect.forbid.empty()) json["forbid"] = expect.forbid;
  if (expect.skip) json["skip"] = *expect.skip;
  for (const ExpectedValue& value : expect.values) {
    Json& entry = json["values"].emplace_back(Json{{"match", value.match}});
    if (value.below) entry["below"] = *value.below;
    if (value.above) entry["above"] = *value.above;
  }
  if (expect.allow_nan) json["allow_nan"] = true;
  return json;
}

void add_running_settings(const Benchmark& benchmark, const Mode& mode, Json& json) {
  if (!mode.build.source.folder.empty()) json["source"] = mode.build.source.folder;
  if (!mode.build.source.dir.empty()) json["dir"] = mode.build.source.dir;
  if (!mode.build.source.link.empty()) json["link"] = mode.build.source.link;
  for (const EnvironmentLevel& level : mode.build.env) {
    for (const Assignment& assignment : level)
      json["env"].push_back(assignment.name + "=" + assignment.value);
  }
  if (!mode.build.source.copy.empty()) json["copy"] = mode.build.source.copy;
  for (const auto& [name, value] : with_level({}, mode.run.variables))
    json["each"].push_back(name + "=" + value);
  for (const EnvironmentLevel& level : mode.run.env) {
    for (const Assignment& assignment : level)
      json["run_env"].push_back(assignment.name + "=" + assignment.value);
  }
  if (mode.run.merge_stderr) json["merge_stderr"] = true;
  if (mode.repeat > 1) json["repeat"] = mode.repeat;
  if (benchmark.prepare) json["prepare"] = to_string(*benchmark.prepare->command);
  if (mode.build.command) json["build"] = to_string(*mode.build.command);
  if (mode.build.limits.timeout != mode.run.limits.timeout || mode.is_compile_only())
    json["build_timeout"] = mode.build.limits.timeout;
  if (mode.is_compile_only()) return;
  json["run"] = to_string(mode.run.command);
  if (!mode.run.stdin_file.empty()) json["stdin"] = mode.run.stdin_file;
  for (const OutputRule& output : mode.check.outputs) {
    std::string format(name_of(output.format));
    if (output.dtype) format += fmt::format(", {}", name_of(*output.dtype));
    if (output.file == kFromGpu) format = output.dtype ? name_of(*output.dtype) : "bytes";
    json["outputs"].push_back(output.file + (output.as.empty() ? "" : " as " + output.as) +
                              (output.format == Format::kText ? "" : " (" + format + ")") +
                              (output.through ? " through " + to_string(*output.through) : ""));
  }
  json["timeout"] = mode.run.limits.timeout;
  json["max_output"] = format_bytes(mode.run.limits.max_output);
}

}  // namespace

Json settings_of(const Benchmark& benchmark, const Mode& mode) {
  Json json = {{"mode", mode.name}, {"purpose", name_of(mode.purpose)}};
  if (mode.skip) json["skip"] = *mode.skip;
  if (!mode.variants.empty()) json["variants"] = mode.variants;
  add_running_settings(benchmark, mode, json);
  json["expect"] = expectations_json(mode.check.expect);
  for (const auto& [kind, why] : mode.check.allow)
    json["allow"].push_back(fmt::format("{} ({})", name_of(kind), why));
  for (const Step& step : mode.check.normalize)
    json["normalize"].push_back(describe(step) + (step.why.empty() ? "" : " (" + step.why + ")"));
  if (mode.is_compared()) {
    json["current"] = policy_text(mode.check.current);
    for (const Policy& policy : mode.policies)
      json["current_for"].push_back(join(policy.candidates, ", ") + ": " + policy_text(policy));
    for (const GoldenFiles& golden : mode.golden) {
      if (golden.paths.empty()) continue;
      const bool is_plain = mode.golden.size() == 1 && golden.output == kStdout;
      (is_plain ? json["golden"] : json["golden"][golden.output]) = join(golden.paths, " or ");
    }
    json["baseline"] = policy_text(mode.check.baseline);
  }
  if (mode.is_timed()) {
    if (mode.timer)
      json["timer"] = {{"match", mode.timer->match}, {"unit", name_of(mode.timer->unit)}};
    const TimingSpec& timing = mode.timing;
    json["timing"] = {{"min_runs", timing.min_runs},
                      {"max_runs", timing.max_runs},
                      {"max_seconds", timing.max_seconds},
                      {"threshold", timing.threshold}};
    if (timing.metric) json["timing"]["metric"] = definition_of(*timing.metric).in_rules;
    if (mode.timer && mode.timer->reads_unit) json["timer"].erase("unit");
  }
  for (const Pin& pin : mode.pins) {
    Json entry = {
        {"verdict", name_of(pin.verdict)}, {"candidates", pin.candidates}, {"why", pin.why}};
    if (pin.stage) entry["stage"] = name_of(*pin.stage);
    if (pin.signature) entry["signature"] = *pin.signature;
    if (pin.is_whole) entry["whole"] = true;
    if (!pin.modes.empty()) entry["modes"] = pin.modes;
    if (pin.any_case) entry["any_case"] = true;
    if (pin.pass) entry["pass"] = *pin.pass;
    if (pin.match) entry["match"] = *pin.match;
    if (pin.within) entry["within"] = describe_tolerance(*pin.within);
    (mode.pins.size() == 1 ? json["known_failure"] : json["known_failure"].emplace_back()) =
        std::move(entry);
  }
  return json;
}

}  // namespace assay
