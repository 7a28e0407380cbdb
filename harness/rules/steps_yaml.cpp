#include "rules/steps_yaml.h"

#include "base/json_writing.h"
#include "base/text.h"
#include "base/yaml_tree.h"
#include "compare/steps/pattern.h"
#include "rules/rule_values.h"
#include "rules/yaml_writing.h"

namespace assay {
namespace {

std::string read_sort_key(const YamlField& sort) {
  sort.allow_keys({"by"});
  const auto by = sort.require("by");
  std::string pattern = by ? read_pattern(*by) : "";
  if (by && !pattern_problem(pattern) && Pattern(pattern).group_count() == 0)
    by->complain("'by' sorts by what its group captures, and has none; put that in ( )");
  return pattern;
}

// Nothing for a step that is switched off, as by `sort: false`.
std::optional<Step> read_step(const YamlField& field) {
  if (!field.is_map()) {
    field.complain("a step looks like: - drop: '^timer:'");
    return std::nullopt;
  }
  field.allow_keys(kStepKeys);
  Step step = {.scope = read_scope(field), .where = field.where()};
  int actions = 0;
  bool enabled = true;
  for (const YamlField& entry : field.entries()) {
    const auto kind = from_name<StepKind>(entry.key());
    if (!kind) continue;
    ++actions;
    step.kind = *kind;
    if (kind == StepKind::kSort && entry.is_map()) {
      step.pattern = read_sort_key(entry);
    } else if (is_switch(*kind)) {
      enabled = entry.flag();
    } else if (kind == StepKind::kDropField) {
      step.pattern = entry.text();
    } else {
      step.pattern = read_pattern(entry);
    }
  }
  if (actions != 1) {
    field.complain(
        actions == 0
            ? "a step needs one of drop, keep, mask, rename, remove, sort, drop_field or join"
            : "a step does one thing; start each of drop, keep, mask and sort with '- '");
  }
  if (const auto following = field.find("following")) {
    step.following = static_cast<int>(following->integer(0));
    if (step.kind != StepKind::kDrop) following->complain("'following' goes only with 'drop'");
  }
  if (const auto last = field.find("last")) {
    step.last = static_cast<int>(last->integer(1));
    if (step.kind != StepKind::kKeep) last->complain("'last' goes only with 'keep'");
  }
  if (step.kind == StepKind::kDropField && step.scope != Scope())
    field.complain("'drop_field' hides a field wherever it is, so it takes no 'from' or 'until'");
  if (const auto in = field.find("in")) step.in = in->text();
  if (const auto why = field.find("why")) step.why = trim(why->text());
  return enabled ? std::optional(step) : std::nullopt;
}

}  // namespace

std::string steps_yaml(const std::vector<Step>& steps, const std::string& indent) {
  return block_yaml(json_list(steps, rule_step_json), indent);
}

Scope read_scope(const YamlField& field) {
  Scope scope;
  if (const auto from = field.find("from")) scope.from = read_pattern(*from);
  if (const auto until = field.find("until")) scope.until = read_pattern(*until);
  return scope;
}

std::vector<Step> read_steps(const YamlField& field) {
  constexpr size_t kMostSteps = 1000;
  std::vector<Step> steps;
  const std::vector<YamlField> items = field.items();
  if (items.size() > kMostSteps) {
    field.complain(fmt::format("more than the limit of {} steps", kMostSteps));
    return steps;
  }
  for (const YamlField& item : items) {
    if (auto step = read_step(item)) steps.push_back(std::move(*step));
  }
  return steps;
}

void put_scope_keys(Json& json, const Scope& scope) {
  put_unless_empty(json, "from", or_null(scope.from));
  put_unless_empty(json, "until", or_null(scope.until));
}

Json rule_step_json(const Step& step) {
  Json json = {{name_of(step.kind), is_switch(step.kind) ? Json(true) : Json(step.pattern)}};
  if (step.kind == StepKind::kSort && !step.pattern.empty()) json["sort"] = {{"by", step.pattern}};
  put_unless_empty(json, "following", step.following);
  put_unless_empty(json, "last", step.last);
  put_scope_keys(json, step.scope);
  put_unless_empty(json, "in", step.in);
  put_unless_empty(json, "why", step.why);
  return json;
}

}  // namespace assay
