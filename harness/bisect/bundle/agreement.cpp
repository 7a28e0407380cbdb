#include "bisect/bundle/agreement.h"

#include <algorithm>

#include "base/json_writing.h"
#include "base/text.h"
#include "judge/compare_outputs.h"
#include "os/host.h"
#include "rules/steps_yaml.h"
#include "store/outputs.h"

namespace assay::bisect {
namespace {

// A Policy and a FieldBounds have these keys in common.
template <class Entry>
Json with_bounds(Json json, const Entry& entry) {
  put_unless_empty(json, "abs", entry.bounds.abs);
  put_unless_empty(json, "rel", entry.bounds.rel);
  put_unless_empty(json, "last_digit", entry.last_digit);
  put_unless_empty(json, "integers", entry.integers);
  return json;
}

Json field_json(const FieldBounds& field) {
  Json json = with_bounds({{"in", kStdout}}, field);
  put_unless_empty(json, "name", field.name);
  put_unless_empty(json, "match", field.match);
  put_scope_keys(json, field.scope);
  put_unless_empty(json, "scaled", field.scaled);
  put_unless_empty(json, "any_sign", field.any_sign);
  return json;
}

// `names` are those by which an `in` may call the output.
Json tolerance_json(Policy policy, const Words& names) {
  Json json = with_bounds({{"policy", "tolerance"}, {"why", "as in the rule"}}, policy);
  if (const auto& limit = policy.max_differing) {
    json["max_differing"] = limit->percent ? Json(fmt::format("{}%", limit->amount))
                                           : Json(static_cast<uint64_t>(limit->amount));
  }
  put_unless_empty(
      json, "lines", json_list(policy.lines, [](const LineBounds& line) {
        return Json{{"match", line.match}, {"abs", line.bounds.abs}, {"rel", line.bounds.rel}};
      }));
  std::erase_if(policy.fields, [&](const FieldBounds& field) {
    return !field.in.empty() && std::ranges::count(names, field.in) == 0;
  });
  put_unless_empty(json, "fields", json_list(policy.fields, field_json));
  return json;
}

// The script's lines that compare one output with `assay compare`. The benchmark's own rule file
// would lack the suite's defaults, so the script writes a small rule that treats this output as the
// standard output. That rule is JSON, which is YAML too.
std::string compare_lines(const ReproducedFault& known, const std::string& output,
                          const std::string& files) {
  auto reading = reading_of(output, known.mode().check, {});
  for (Step& step : reading.steps) step.in.clear();
  Json rule = Json::object();
  put_unless_empty(rule, "normalize", json_list(reading.steps, rule_step_json));
  if (is_tolerant(known.policy().kind))
    rule["current"] = tolerance_json(known.policy(), reading.names);
  std::string format(name_of(reading.format));
  if (reading.dtype) format += fmt::format(" --dtype {}", name_of(*reading.dtype));
  return fmt::format(
      "  printf '%s\\n' {} >rule.yaml\n"
      "  \"$assay\" compare --allow-empty --rule rule.yaml --format {} {} >/dev/null || return\n",
      shell_quote(trim(json_text(rule, -1))), format, files);
}

}  // namespace

std::string agree_function(const ReproducedFault& known) {
  const auto has_fields = [&](const OutputFile& file) {
    const Format format = format_of(file, reading_of(file.name, known.mode().check, {}));
    return format != Format::kText && format != Format::kBytes;
  };
  const bool needs_assay = !known.mode().check.normalize.empty() ||
                           is_tolerant(known.policy().kind) ||
                           (known.policy().kind != PolicyKind::kExact &&
                            std::ranges::any_of(known.expected.first.outputs.files, has_fields));
  std::string text =
      needs_assay ? fmt::format("\nassay=${{ASSAY:-{}}}\n", shell_quote(own_program().string()))
                  : "";
  text += "\n# agree RESULTS RESULTS\nagree() {\n";
  for (const OutputFile& file : known.expected.first.outputs.files) {
    const std::string kept = shell_quote(stored_path_of(file.name).string());
    text += fmt::format("  [[ -f $1/{0} && -f $2/{0} ]] || return\n", kept);
    if (!known.mode().is_compared()) continue;
    const std::string files = fmt::format(R"("$1"/{0} "$2"/{0})", kept);
    text += needs_assay ? compare_lines(known, file.name, files)
                        : fmt::format("  cmp -s {} || return\n", files);
  }
  return text + "  return 0\n}\n";
}

}  // namespace assay::bisect
