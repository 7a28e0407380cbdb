#include "rules/policy_yaml.h"

#include <algorithm>

#include "base/text.h"
#include "compare/steps/pattern.h"
#include "rules/rule_keys.h"
#include "rules/rule_values.h"
#include "rules/steps_yaml.h"

namespace assay {
namespace {

Bounds read_bounds(const YamlField& field) {
  Bounds bounds;
  if (const auto abs = field.find("abs")) bounds.abs = abs->number();
  if (const auto rel = field.find("rel")) bounds.rel = rel->number();
  return bounds;
}

DifferingLimit read_differing_limit(const YamlField& field) {
  const std::string text = field.any_text();
  if (!text.ends_with('%')) return {static_cast<double>(field.integer(0, INT64_MAX)), false};
  const auto percent = parse_number(trim(text.substr(0, text.size() - 1)));
  if (!percent || *percent < 0 || *percent > 100) {
    field.complain(fmt::format("'max_differing' must be a count, or from 0% to 100%, not '{}'",
                               one_line(text)));
  }
  return {percent.value_or(0), true};
}

FieldBounds read_field_bounds(const YamlField& field) {
  field.allow_keys(kFieldBoundsKeys);
  FieldBounds entry = {
      .bounds = read_bounds(field), .where = field.where(), .scope = read_scope(field)};
  if (const auto name = field.find("name")) entry.name = name->text();
  if (const auto in = field.find("in")) entry.in = in->text();
  if (const auto match = field.find("match")) {
    entry.match = read_pattern(*match);
    if (!pattern_problem(entry.match) && Pattern(entry.match).group_count() == 0)
      match->complain(
          "'match' applies to the numbers in its groups, and has none; put them in ( )");
  }
  if (field.is_map() && !field.find("name") && !field.find("match") && !field.find("in") &&
      entry.scope == Scope())
    field.complain("an entry of 'fields' needs 'name', 'match', 'in', 'from' or 'until'");
  if (const auto scaled = field.find("scaled")) entry.scaled = scaled->number();
  if (const auto flag = field.find("last_digit")) entry.last_digit = flag->flag();
  if (const auto flag = field.find("integers")) entry.integers = flag->flag();
  if (const auto flag = field.find("any_sign")) entry.any_sign = flag->flag();
  return entry;
}

// The kinds of policy that the key goes with, for a message. Nothing if `kind` is one of them.
std::optional<std::string> kinds_needed(const std::string& key, PolicyKind kind) {
  const auto unless = [](bool fits, const char* kinds) {
    return fits ? std::nullopt : std::optional<std::string>(kinds);
  };
  if (key == "factor") return unless(kind == PolicyKind::kRounding, "'policy: rounding'");
  if (key == "fields" || key == "lines" || key == "max_differing")
    return unless(is_tolerant(kind), "'policy: tolerance' or 'rounding'");
  const bool is_bound = key == "abs" || key == "rel" || key == "last_digit" || key == "integers";
  return unless(!is_bound || kind == PolicyKind::kTolerance, "'policy: tolerance'");
}

}  // namespace

void read_tolerance(const YamlField& field, Policy& policy) {
  policy.bounds = read_bounds(field);
  if (const auto flag = field.find("last_digit")) policy.last_digit = flag->flag();
  if (const auto flag = field.find("integers")) policy.integers = flag->flag();
  if (const auto limit = field.find("max_differing"))
    policy.max_differing = read_differing_limit(*limit);
  const auto lines = field.find("lines");
  for (const YamlField& line : lines ? lines->items() : std::vector<YamlField>()) {
    line.allow_keys(kLineBoundsKeys);
    if (const auto match = line.require("match"))
      policy.lines.push_back({read_pattern(*match), read_bounds(line), line.where()});
  }
  const auto fields = field.find("fields");
  for (const YamlField& entry : fields ? fields->items() : std::vector<YamlField>())
    policy.fields.push_back(read_field_bounds(entry));
}

Policy read_policy(const YamlField& field) {
  Policy policy = {.where = field.where()};
  if (field.is_map()) {
    field.allow_keys(kPolicyKeys);
    const auto kind = field.find("policy");
    if (!kind)
      field.complain(fmt::format("'{}' needs 'policy': exact, normalized, tolerance or rounding",
                                 field.key()));
    policy.kind = kind ? kind->choice<PolicyKind>() : PolicyKind::kTolerance;
    const bool known_kind = !kind || from_name<PolicyKind>(kind->any_text());
    for (const YamlField& entry : field.entries()) {
      if (const auto kinds = known_kind ? kinds_needed(entry.key(), policy.kind) : std::nullopt)
        entry.complain(fmt::format("'{}' goes only with {}", entry.key(), *kinds));
    }
    if (const auto factor = field.find("factor")) policy.factor = factor->number();
    if (const auto why = field.find("why")) policy.why = trim(why->text());
    if (const auto candidates = field.find("candidates")) {
      policy.candidates = candidates->texts();
      if (policy.candidates.empty())
        candidates->complain("'candidates' is empty; leave it out to mean them all");
    }
    read_tolerance(field, policy);
  } else {
    policy.kind = field.choice<PolicyKind>();
  }
  if (field.key() == "current" && is_tolerant(policy.kind) && !field.find("why")) {
    field.complain("a tolerance under 'current' can hide a live mismatch, so it needs a 'why'");
  }
  return policy;
}

}  // namespace assay
