#include "execute/plan.h"

#include <algorithm>

#include "base/version.h"
#include "execute/command_env.h"
#include "os/checksum.h"
#include "os/git.h"
#include "os/host.h"

namespace assay {
namespace {

void choose_variants(Plan& plan) {
  const RunRequest& request = plan.request;
  plan.sides = {{plan.suite.variant(request.reference.value_or(plan.suite.reference))}};
  for (const std::string& name : request.candidates.value_or(plan.suite.candidates)) {
    const auto is_it = [&](const Side& other) { return other.variant.name == name; };
    // Under --reference, a candidate of suite.yaml may have become the reference.
    if (!request.candidates && is_it(plan.reference())) continue;
    if (std::ranges::none_of(plan.candidates(), is_it))
      plan.sides.push_back({plan.suite.variant(name), plan.sides.size()});
  }
}

void check_environments(const Plan& plan) {
  Mistakes mistakes;
  for (const Benchmark& benchmark : plan.benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      if (mode.build.env.empty() || mode.skip) continue;
      std::vector<Environment> of_variants;
      for (const Side& side : plan.sides) {
        if (mode.applies_to(side.variant.name))
          of_variants.push_back(variant_environment(plan.project, side.variant));
      }
      check_environment(mode, of_variants, mistakes);
    }
  }
  mistakes.throw_if_any();
}

// Dealt out in the order of their names, so that neighbours of like cost are spread.
void keep_shard(Plan& plan, const std::string& rules_checksum) {
  Checksum whole;
  whole.add_field(rules_checksum);
  for (const Benchmark& benchmark : plan.benchmarks) whole.add_field(benchmark.name);
  const Gates& gates = plan.request.gates;
  whole.add_field(fmt::format("{} {} {} {}", plan.request.no_timing, gates.allow_drift,
                              gates.require_baseline, gates.max_slowdown.value_or(-1)));
  Shard& shard = *plan.request.shard;
  shard.plan = whole.hex();
  std::vector<Benchmark> own;
  for (size_t i = 0; i < plan.benchmarks.size(); ++i) {
    if (shard_of(i, shard.count) == shard.index) own.push_back(std::move(plan.benchmarks[i]));
  }
  plan.benchmarks = std::move(own);
}

}  // namespace

std::optional<std::string> Plan::skip_reason(const Mode& mode, size_t pairing) const {
  if (mode.skip) return mode.skip;
  for (const Side* side : {&reference(), candidate(pairing)}) {
    if (!side) continue;
    const std::string& name = side->variant.name;
    if (!mode.applies_to(name))
      return fmt::format("the rule is only for {}, not {}", join(mode.variants, ", "), name);
    if (side->unavailable) return fmt::format("{} is unavailable: {}", name, *side->unavailable);
  }
  if (!mode.is_compared() && request.no_timing)
    return "a performance mode, and this run does no timing";
  return std::nullopt;
}

Plan make_plan(const Project& project, const RunRequest& request) {
  Rules rules = load_rules(project);
  Plan plan = {project, rules.suite, request,
               select_benchmarks(std::move(rules.benchmarks), request.benchmarks)};
  choose_variants(plan);
  check_environments(plan);
  if (request.shard) keep_shard(plan, rules.checksum);
  return plan;
}

void probe_variants(Plan& plan) {
  for (Side& side : plan.sides) {
    side = probe_variant(plan.project, side.variant, side.number);
    if (side.unavailable && !side.variant.optional) {
      fail(
          "the variant '{}' is unavailable: {}\nfix it in rules/suite.yaml, or give it 'optional: "
          "true' there",
          side.variant.name, *side.unavailable);
    }
  }
}

Report start_report(const Plan& plan) {
  Report report = {.run = new_id(),
                   .started = utc_now(),
                   .assay_version = std::string(assay_version()),
                   .commit = git_commit(plan.project.root),
                   .hardware = hardware_of(plan.sides),
                   .reference = plan.reference().variant.name,
                   .shard = plan.request.shard};
  for (const Side& candidate : plan.candidates())
    report.candidates.push_back(candidate.variant.name);
  for (const Side& side : plan.sides) {
    const Variant& variant = side.variant;
    report.toolchains.push_back({variant.name, short_version(side.version),
                                 variant.env.empty() ? "" : describe_environment(variant, {}),
                                 variant.baselines});
  }
  return report;
}

}  // namespace assay
