#include "rules/expect_yaml.h"

#include <algorithm>
#include <csignal>
#include <cstring>

#include "base/text.h"
#include "compare/steps/pattern.h"
#include "model/signature.h"
#include "rules/policy_yaml.h"
#include "rules/rule_keys.h"
#include "rules/rule_values.h"

namespace assay {
namespace {

std::vector<std::string> read_patterns(const YamlField& field) {
  std::vector<std::string> patterns;
  for (const YamlField& item : field.is_null() ? std::vector{field} : field.items()) {
    patterns.push_back(read_pattern(item));
  }
  return patterns;
}

ExpectedExit read_exit(const YamlField& field) {
  const std::string text = field.any_text();
  if (!text.starts_with("SIG")) return {static_cast<int>(field.integer(0, 255))};
  for (int signal = 1; signal < NSIG; ++signal) {
    const char* name = ::sigabbrev_np(signal);
    if (name != nullptr && text.substr(3) == name) return {kSignalStatus + signal, true};
  }
  field.complain(
      fmt::format("'{}' is no signal; write one such as SIGABRT or SIGSEGV", one_line(text)));
  return {};
}

std::vector<ExpectedExit> read_exits(const YamlField& field) {
  if (!field.is_list()) return {read_exit(field)};
  std::vector<ExpectedExit> exits;
  for (const YamlField& item : field.items()) exits.push_back(read_exit(item));
  if (!exits.empty()) return exits;
  field.complain("'exit' needs a status");
  return {{}};
}

std::optional<double> read_bound(const YamlField& value, const char* key) {
  const auto field = value.find(key);
  const auto bound = field ? parse_number(field->any_text()) : std::nullopt;
  if (field && !bound)
    field->complain(
        fmt::format("'{}' must be a number, not '{}'", key, one_line(field->any_text())));
  return bound;
}

ExpectedValue read_value(const YamlField& field) {
  field.allow_keys(kValueKeys);
  ExpectedValue value = {.below = read_bound(field, "below"), .above = read_bound(field, "above")};
  if (!field.find("below") && !field.find("above"))
    field.complain("a value needs 'below' or 'above'");
  if (value.below && value.above && *value.below <= *value.above)
    field.complain("no number is both 'below' the one and 'above' the other");
  if (const auto match = field.require("match")) {
    value.match = read_pattern(*match);
    if (!pattern_problem(value.match) && Pattern(value.match).group_count() != 1)
      match->complain("a value's pattern needs exactly one capture group, around the number");
  }
  return value;
}

Pin read_pin(const YamlField& field, const Suite* suite) {
  field.allow_keys(kPinKeys);
  Pin pin = {.where = field.where()};
  if (const auto verdict = field.require("verdict")) {
    const bool mismatch = verdict->index_in({"mismatch", "candidate-failed"}) == 0;
    pin.verdict = mismatch ? Verdict::kMismatch : Verdict::kCandidateFailed;
  }
  if (const auto candidates = field.find("candidates")) {
    pin.candidates = read_variant_names(*candidates, suite);
    if (pin.candidates.empty())
      candidates->complain("'candidates' is empty; leave it out to pin them all");
  }
  if (const auto why = field.require("why")) pin.why = trim(why->text());
  if (const auto match = field.find("match")) pin.match = read_pattern(*match);
  if (const auto stage = field.find("stage")) {
    pin.stage = stage->choice<Stage>();
    if (pin.verdict == Verdict::kMismatch)
      stage->complain("'stage' goes only with 'verdict: candidate-failed'");
  }
  if (const auto within = field.find("within")) {
    Keys bounds = kPolicyKeys;
    std::erase_if(bounds,
                  [](const std::string& key) { return key == "policy" || key == "candidates"; });
    within->allow_keys(bounds);
    read_tolerance(*within, pin.within.emplace(
                                Policy{.kind = PolicyKind::kTolerance, .where = within->where()}));
    if (pin.verdict != Verdict::kMismatch)
      within->complain("'within' goes only with 'verdict: mismatch'");
  }
  if (const auto signature = field.find("signature"))
    pin.signature = as_signature(signature->text());
  if (const auto whole = field.find("whole")) {
    pin.is_whole = whole->flag();
    if (!pin.signature) whole->complain("'whole' needs a 'signature'");
  }
  if (const auto modes = field.find("modes")) {
    pin.modes = modes->texts();
    if (pin.modes.empty()) modes->complain("'modes' is empty; leave it out to pin them all");
  }
  if (const auto pass = field.find("pass")) pin.pass = trim(pass->text());
  if (const auto any_case = field.find("any_case")) {
    pin.any_case = any_case->flag();
    if (pin.any_case && !pin.signature && !pin.match)
      any_case->complain("'any_case' needs a 'signature' or 'match', or it would cover any bug");
    if (pin.any_case && pin.verdict == Verdict::kMismatch && !pin.within && !pin.pass)
      any_case->complain(
          "'any_case' needs 'within' or 'pass' for a mismatch, or it would cover any wrong answer");
  }
  return pin;
}

}  // namespace

void merge_expectations(const YamlField& field, ExpectSpec& expect) {
  field.allow_keys(kExpectKeys);
  if (const auto exit = field.find("exit")) expect.exits = read_exits(*exit);
  if (const auto skip = field.find("skip"))
    expect.skip = skip->is_null() ? std::nullopt : std::optional<int>(skip->integer(1, 255));
  if (expect.skip && std::ranges::count(expect.exits, expect.skip, &ExpectedExit::status) > 0)
    field.complain(fmt::format("the status {} cannot be both 'exit' and 'skip'", *expect.skip));
  if (const auto match = field.find("match")) expect.match = read_patterns(*match);
  if (const auto forbid = field.find("forbid")) expect.forbid = read_patterns(*forbid);
  if (const auto least = field.find("min_numbers"))
    expect.min_numbers = least->integer(0, INT64_MAX);
  if (const auto allow = field.find("allow_nan")) expect.allow_nan = allow->flag();
  if (const auto values = field.find("values")) {
    expect.values.clear();
    for (const YamlField& item : values->items()) expect.values.push_back(read_value(item));
  }
}

void merge_pins(const YamlField& field, const Suite* suite, std::vector<Pin>& pins) {
  std::vector<Pin> own;
  for (const YamlField& item : field.items()) own.push_back(read_pin(item, suite));
  const auto is_plain = [](const Pin& pin) { return !pin.signature; };
  if (own.empty()) pins.clear();
  if (std::ranges::any_of(own, is_plain)) std::erase_if(pins, is_plain);
  std::ranges::move(own, std::back_inserter(pins));
}

}  // namespace assay
