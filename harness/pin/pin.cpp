#include "pin/pin.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/glob.h"
#include "base/json.h"
#include "model/signature.h"
#include "rules/rule_editor.h"
#include "rules/rules.h"
#include "store/stored_run.h"

namespace assay {
namespace {

// For moved numbers, so that a far worse answer fails again.
std::optional<Policy> bounds_for(const Result& result) {
  const auto& comparison = result.current;
  if (result.verdict != Verdict::kMismatch || !comparison ||
      comparison->difference != Difference::kNumeric || comparison->numbers.non_finite > 0)
    return std::nullopt;
  const std::string tenfold =
      fmt::format("{:.2g}", std::min(10 * comparison->numbers.max_abs, 1e308));
  Policy bounds = {.kind = PolicyKind::kTolerance};
  bounds.bounds.abs = std::strtod(tenfold.c_str(), nullptr);
  bounds.integers = comparison->numbers.integer_pairs > 0;
  return bounds;
}

Json pin_json(const Result& result, const Benchmark& benchmark, const std::string& signature,
              const std::string& why) {
  Json json = {{"verdict", name_of(result.verdict)},
               {"candidates", Json::array({*result.candidate})}};
  if (benchmark.modes.size() > 1 || result.mode != kDefaultMode)
    json["modes"] = Json::array({result.mode});
  json["signature"] = signature;
  if (const auto bounds = bounds_for(result)) {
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

bool is_pinned(const Rules& rules, const Result& result) {
  const std::optional<Policy> bounds = bounds_for(result);
  const Mode& mode = *benchmark_of(rules, result).find_mode(result.mode);
  return std::ranges::any_of(mode.pins_for(*result.candidate), [&](const Pin& pin) {
    const bool is_as_wide =
        !pin.within || (bounds && pin.within->bounds.abs >= bounds->bounds.abs &&
                        pin.within->integers >= bounds->integers);
    return pin.verdict == result.verdict && pin.signature == signature_of(result) && !pin.match &&
           !pin.stage && is_as_wide;
  });
}

// Where a benchmark's pins go, among the additions to its rule.
Json& pins_of(const Benchmark& benchmark, Json& additions) {
  if (benchmark.name == benchmark.rule) return additions["known_failure"];
  if (benchmark.inherits_cases)
    fail(
        "{} has its 'cases' from 'defaults', which a pin under a case would replace; move them "
        "into the rule",
        benchmark.file);
  return additions["cases"][glob_for(benchmark.name.substr(benchmark.rule.size() + 1))]
                  ["known_failure"];
}

void write_pins(const Project& project, const std::map<std::string, Json>& additions,
                const std::vector<const Result*>& results) {
  std::map<std::string, std::string> before, after;
  for (const auto& [file, added] : additions) {
    before[file] = read_rule_file(project.root / file);
    after[file] = with_additions(before[file], file, added);
  }
  try {
    for (const auto& [file, bytes] : after) rewrite_rule_file(project.root / file, bytes);
    const Rules rules = load_rules(project);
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
    pins_of(benchmark, additions[benchmark.file])
        .push_back(pin_json(result, benchmark, signature, why));
    pinned.push_back(&result);
    outcome.written.push_back({result.name(), signature, benchmark.file});
  }
  if (!pinned.empty()) write_pins(project, additions, pinned);
  return outcome;
}

}  // namespace assay
