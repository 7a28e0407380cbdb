#include "execute/plan.h"

#include <algorithm>

#include "base/version.h"
#include "compare/steps/pattern.h"
#include "execute/command_env.h"
#include "execute/gpu/device.h"
#include "os/checksum.h"
#include "os/git.h"
#include "os/host.h"
#include "os/process.h"

namespace assay {
namespace {

std::vector<const Toolset*> toolsets_of(const Plan& plan) {
  std::vector<const Toolset*> all = {&plan.reference};
  for (const Toolset& candidate : plan.candidates) all.push_back(&candidate);
  return all;
}

void choose_variants(Plan& plan) {
  const RunRequest& request = plan.request;
  plan.reference = {plan.suite.variant(request.reference.value_or(plan.suite.reference))};
  for (const std::string& name : request.candidates.value_or(plan.suite.candidates)) {
    const auto is_it = [&](const Toolset& other) { return other.variant.name == name; };
    // Under --reference, a candidate of suite.yaml may have become the reference.
    if (!request.candidates && is_it(plan.reference)) continue;
    if (std::ranges::none_of(plan.candidates, is_it))
      plan.candidates.push_back({plan.suite.variant(name)});
  }
}

void check_environments(const Plan& plan) {
  Mistakes mistakes;
  for (const Benchmark& benchmark : plan.benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      if (mode.env.empty() || mode.skip) continue;
      std::vector<Environment> of_variants;
      for (const Toolset* toolset : toolsets_of(plan)) {
        if (mode.applies_to(toolset->variant.name))
          of_variants.push_back(variant_environment(plan.project, toolset->variant));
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

std::optional<std::string> Plan::skip_reason(const Mode& mode, size_t slot) const {
  if (mode.skip) return mode.skip;
  for (const Toolset* toolset : {&reference, candidate(slot)}) {
    if (!toolset) continue;
    const std::string& name = toolset->variant.name;
    if (!mode.applies_to(name))
      return fmt::format("the rule is only for {}, not {}", join(mode.variants, ", "), name);
    if (toolset->unavailable)
      return fmt::format("{} is unavailable: {}", name, *toolset->unavailable);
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

Toolset probe_variant(const Project& project, const Variant& variant) {
  constexpr size_t kLongestVersion = 2000;
  Toolset toolset = {.variant = variant, .unavailable = unset_in_variant(project, variant)};
  if (variant.gpu && !variant.launcher && !has_gpu())
    toolset.unavailable = "it needs a GPU, and this machine has none";
  if (toolset.unavailable || !variant.version) return toolset;
  const Captured answer = capture_process(arguments_of(*variant.version),
                                          variant_environment(project, variant), project.root);
  if (answer.exit.exited_with(0)) {
    toolset.version =
        printable(trim(replace_all(answer.output, "\r", "").substr(0, kLongestVersion)));
  } else {
    toolset.unavailable =
        fmt::format("'{}' {}{}{}", one_line(to_string(*variant.version)), answer.exit.description,
                    answer.output.empty() ? "" : ": ", one_line(answer.output));
  }
  return toolset;
}

void probe_variants(Plan& plan) {
  const auto probe = [&](Toolset& toolset) {
    toolset = probe_variant(plan.project, toolset.variant);
    if (toolset.unavailable && !toolset.variant.optional) {
      fail(
          "the variant '{}' is unavailable: {}\nfix it in rules/suite.yaml, or give it 'optional: "
          "true' there",
          toolset.variant.name, *toolset.unavailable);
    }
  };
  probe(plan.reference);
  std::ranges::for_each(plan.candidates, probe);
}

std::string short_version(const std::string& version) {
  const Pattern numbered(R"(\d\.\d)");
  const auto lines = split_lines(version);
  const auto line =
      std::ranges::find_if(lines, [&](std::string_view text) { return numbered.matches(text); });
  return lines.empty() ? "" : one_line(line == lines.end() ? lines.front() : *line);
}

std::string hardware_of(const std::vector<const Toolset*>& toolsets) {
  static const std::string kCpu = cpu_model();
  const bool on_gpu =
      std::ranges::any_of(toolsets, [](const Toolset* toolset) { return toolset->variant.gpu; });
  return on_gpu && has_gpu() ? kCpu + ", " + gpu_model() : kCpu;
}

Report start_report(const Plan& plan) {
  Report report = {.run = new_id(),
                   .started = utc_now(),
                   .assay_version = std::string(assay_version()),
                   .commit = git_commit(plan.project.root),
                   .hardware = hardware_of(toolsets_of(plan)),
                   .reference = plan.reference.variant.name,
                   .shard = plan.request.shard};
  for (const Toolset& candidate : plan.candidates)
    report.candidates.push_back(candidate.variant.name);
  for (const Toolset* toolset : toolsets_of(plan)) {
    const Variant& variant = toolset->variant;
    report.toolchains.push_back({variant.name, short_version(toolset->version),
                                 variant.env.empty() ? "" : describe_environment(variant, {}),
                                 variant.baselines});
  }
  return report;
}

}  // namespace assay
