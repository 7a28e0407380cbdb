#include "pin/pin.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "base/glob.h"
#include "base/json.h"
#include "model/signature.h"
#include "rules/rule_editor.h"
#include "rules/rules.h"
#include "store/stored_run.h"

namespace assay {
namespace {

// The `within` of a pin for numbers that differ: ten times their error, so that a far worse answer
// fails again. Returns nothing for any other failure.
std::optional<Policy> bounds_for(const Result& result, const Benchmark& benchmark) {
  const auto& comparison = result.current;
  if (result.verdict != Verdict::kMismatch || !comparison ||
      comparison->difference != Difference::kNumeric || comparison->numbers.non_finite > 0)
    return std::nullopt;
  const NumberFigures& numbers = comparison->numbers;
  const Policy& policy = benchmark.find_mode(result.mode)->policy_for(*result.candidate);
  Policy within = {.kind = PolicyKind::kTolerance, .integers = numbers.integer_pairs > 0};
  // What the tolerance accepts of a large number must not widen the bound of a small one.
  const bool has_tolerance = policy.kind == PolicyKind::kTolerance && numbers.max_failing_abs > 0;
  const double error = has_tolerance ? numbers.max_failing_abs : numbers.max_abs;
  const std::string tenfold = fmt::format("{:.2g}", std::min(10 * error, 1e308));
  within.bounds.abs = std::strtod(tenfold.c_str(), nullptr);
  return within;
}

Json pin_json(const Result& result, const Benchmark& benchmark, const std::string& signature,
              const std::string& why) {
  Json json = {{"verdict", name_of(result.verdict)},
               {"candidates", Json::array({*result.candidate})}};
  if (benchmark.modes.size() > 1 || result.mode != kDefaultMode)
    json["modes"] = Json::array({result.mode});
  json["signature"] = signature;
  json["whole"] = true;
  if (const auto bounds = bounds_for(result, benchmark)) {
    json["within"] = {{"abs", bounds->bounds.abs}};
    if (bounds->integers) json["within"]["integers"] = true;
  }
  json["why"] = why;
  return json;
}

const Benchmark& benchmark_of(const Rules& rules, const Result& result) {
  const auto found =
      std::ranges::lower_bound(rules.benchmarks, result.benchmark, name_less, &Benchmark::name);
  if (found == rules.benchmarks.end() || found->name != result.benchmark ||
      !found->find_mode(result.mode))
    fail("{} is no longer in the rules; run again", label_of(result.benchmark, result.mode));
  return *found;
}

// Whether the rules have a pin that covers as much as the one that would be written.
bool is_pinned(const Rules& rules, const Result& result) {
  const Benchmark& benchmark = benchmark_of(rules, result);
  const std::optional<Policy> bounds = bounds_for(result, benchmark);
  const Mode& mode = *benchmark.find_mode(result.mode);
  return std::ranges::any_of(mode.pins_for(*result.candidate), [&](const Pin& pin) {
    const bool is_as_wide =
        !pin.within || (bounds && pin.within->bounds.abs >= bounds->bounds.abs &&
                        pin.within->integers >= bounds->integers);
    return pin.verdict == result.verdict && pin.signature == signature_of(result) && !pin.match &&
           !pin.stage && is_as_wide;
  });
}

// Where a benchmark's pins go, among the additions to its rule.
Json& pins_of(const Benchmark& benchmark, const std::set<std::string>& all_names, Json& additions) {
  if (benchmark.name == benchmark.rule) return additions["known_failure"];
  if (benchmark.inherits_cases)
    fail(
        "{} has its 'cases' from 'defaults', which a pin under a case would replace; move them "
        "into the rule",
        benchmark.file);
  return additions["cases"][case_key(benchmark, all_names)]["known_failure"];
}

// Throws an Error if the edits gave a mode more pins than were written for it. For example, an
// empty `known_failure` removes the inherited pins, and filling it brings them back.
void require_no_other_pins(const Rules& before, const Rules& after,
                           const std::vector<const Result*>& results) {
  std::map<std::string, size_t> written;
  for (const Result* result : results) ++written[result->benchmark];
  for (size_t i = 0; i < std::min(before.benchmarks.size(), after.benchmarks.size()); ++i) {
    const Benchmark& benchmark = after.benchmarks[i];
    for (const Mode& mode : benchmark.modes) {
      const Mode* const old = before.benchmarks[i].find_mode(mode.name);
      if (old && mode.pins.size() <= old->pins.size() + written[benchmark.name]) continue;
      fail(
          "{}: {} would get pins that are not its own, as when an empty 'known_failure' no longer "
          "removes those that it inherits; write this pin yourself",
          benchmark.file, label_of(benchmark.name, mode.name));
    }
  }
}

void write_pins(const Project& project, const Rules& old_rules,
                const std::map<std::string, Json>& additions,
                const std::vector<const Result*>& results) {
  std::map<std::string, std::string> before, after;
  for (const auto& [file, added] : additions) {
    before[file] = read_rule_file(project.root / file);
    after[file] = with_additions(before[file], file, added);
  }
  try {
    for (const auto& [file, bytes] : after) rewrite_rule_file(project.root / file, bytes);
    const Rules rules = load_rules(project);
    require_no_other_pins(old_rules, rules, results);
    for (const Result* result : results) {
      if (!is_pinned(rules, *result))
        fail("{}: a pin for {} would have no effect, since a later 'known_failure: []' removes it",
             benchmark_of(rules, *result).file, label_of(result->benchmark, result->mode));
    }
  } catch (const std::runtime_error&) {
    for (const auto& [file, bytes] : before) {
      if (read_rule_file(project.root / file) != bytes)
        rewrite_rule_file(project.root / file, bytes);
    }
    throw;
  }
}

}  // namespace

PinOutcome pin_failures(const Project& project, const std::vector<std::string>& names,
                        const std::string& why) {
  if (trim(why).empty()) fail("--why needs the reason, such as where the bug is filed");
  const LatestRun run = load_latest_run(project, names);
  if (!run.report.against.empty())
    fail("the latest run was --against a revision, and a pin is for a candidate; run without that");
  const Rules rules = load_rules(project);
  if (run.report.reference != rules.suite.reference) {
    fail("the latest run's reference was '{}', and a pin holds against the suite's own, '{}'",
         run.report.reference, rules.suite.reference);
  }
  std::set<std::string> all_names;
  for (const Benchmark& benchmark : rules.benchmarks) all_names.insert(benchmark.name);
  PinOutcome outcome;
  std::map<std::string, Json> additions;  // by file
  std::vector<const Result*> pinned;
  for (const size_t index : run.picked) {
    const Result& result = run.report.results[index];
    if (result.verdict != Verdict::kMismatch && result.verdict != Verdict::kCandidateFailed) {
      outcome.left += result.status != kStatusOk;
      continue;
    }
    const std::string signature = signature_of(result).value_or("");
    if (!result.candidate || signature == name_of(result.verdict))
      fail("run {} is from a release that knew no signatures; run again", run.report.run);
    if (is_pinned(rules, result)) {
      ++outcome.already;
      continue;
    }
    const Benchmark& benchmark = benchmark_of(rules, result);
    pins_of(benchmark, all_names, additions[benchmark.file])
        .push_back(pin_json(result, benchmark, signature, why));
    pinned.push_back(&result);
    outcome.written.push_back({result.name(), signature, benchmark.file});
  }
  if (!pinned.empty()) write_pins(project, rules, additions, pinned);
  return outcome;
}

}  // namespace assay
