#include "execute/plan.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/version.h"
#include "execute/command_env.h"
#include "execute/revision.h"
#include "execute/shards.h"
#include "execute/source_state.h"
#include "model/metric_table.h"
#include "os/checksum.h"
#include "os/file.h"
#include "os/git.h"
#include "os/host.h"

namespace assay {
namespace {

void choose_variants(Plan& plan) {
  const RunRequest& request = plan.request;
  const Variant& reference = plan.suite.variant(request.reference.value_or(plan.suite.reference));
  plan.sides = {{reference}};
  if (request.against) {
    plan.sides.front().variant = at_revision(reference, *request.against);
    plan.sides.push_back({reference, 1});
    plan.sides.back().variant.revision.clear();
    return;
  }
  for (const std::string& pattern : request.candidates.value_or(plan.suite.candidates)) {
    std::vector<std::string> picked = plan.suite.variants_matching(pattern);
    if (picked.empty()) picked = {pattern};  // which is refused below
    for (const std::string& name : picked) {
      // It is its own candidate only where it is asked for by name.
      if (name == reference.name && (!request.candidates || picked.size() > 1)) continue;
      const auto is_it = [&](const Side& other) { return other.variant.name == name; };
      if (std::ranges::none_of(plan.candidates(), is_it))
        plan.sides.push_back({plan.suite.variant(name), plan.sides.size()});
    }
  }
}

// Of the cases of a rule that set the same variables, one can stand for all.
std::vector<const Mode*> modes_with_distinct_levels(const std::vector<Benchmark>& benchmarks) {
  std::set<std::string> seen;
  std::vector<const Mode*> modes;
  for (const Benchmark& benchmark : benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      if (mode.skip ||
          (mode.build.env.empty() && mode.run.env.empty() && mode.run.variables.empty()))
        continue;
      std::string key = benchmark.file + '\0' + mode.name + '\0' + join(mode.variants, "/");
      for (const Assignment& variable : mode.run.variables) key += '\0' + variable.name;
      for (const auto* levels : {&mode.build.env, &mode.run.env}) {
        for (const EnvironmentLevel& level : *levels) {
          for (const Assignment& assignment : level)
            key += '\0' + assignment.name + "=" + assignment.value;
        }
      }
      if (seen.insert(key).second) modes.push_back(&mode);
    }
  }
  return modes;
}

// Throws an Error for a source that is not in git, or lacks the revision.
std::string commits_of(const Plan& plan, const std::string& revision) {
  const std::set<fs::path> folders = plan.source_folders();
  if (folders.empty() && !plan.request.shard)
    fail("no benchmark has a source, so the revision '{}' would change nothing", revision);
  std::set<std::string> commits;
  for (const GitSource& repository : repositories_at(revision, plan.project, folders))
    commits.insert(repository.commit.substr(0, 12));
  return join({commits.begin(), commits.end()}, ", ");
}

// Notes what the shards of one run must have in common, and keeps the benchmarks of this one.
void keep_shard(Plan& plan, const std::string& rules_checksum) {
  Checksum whole;
  whole.add_field(rules_checksum);
  for (const Benchmark& benchmark : plan.benchmarks) {
    whole.add_field(benchmark.name);
    for (const Mode& mode : benchmark.modes) whole.add_field(mode.name);
  }
  const Gates& gates = plan.request.gates;
  whole.add_field(fmt::format("{} {} {} {} {}", plan.request.no_timing, gates.allow_drift,
                              gates.require_baseline, gates.max_slowdown.value_or(-1),
                              gates.fail_on_drift));
  whole.add_field(plan.request.metric.value_or(""));
  Checksum variables;
  for (const Mode* mode : modes_with_distinct_levels(plan.benchmarks)) {
    for (const Side& side : plan.sides)
      variables.add_field(describe_environment(side.variant, *mode));
  }
  Shard& shard = *plan.request.shard;
  shard.plan = whole.hex();
  shard.variables = variables.hex();
  shard.sources = checksum_of_sources(plan);

  const std::vector<int> shards = shards_of(plan.benchmarks, shard.count);
  std::vector<Benchmark> own;
  for (size_t i = 0; i < plan.benchmarks.size(); ++i) {
    if (shards[i] == shard.index) own.push_back(std::move(plan.benchmarks[i]));
  }
  plan.benchmarks = std::move(own);
}

void require_gpu_sides(const Plan& plan, const Mode& mode) {
  const auto output = std::ranges::find(mode.run.outputs, kFromGpu, &OutputRule::file);
  if (output == mode.run.outputs.end() || !mode.is_compared()) return;
  for (size_t pairing = 0; pairing < plan.pairings(); ++pairing) {
    for (const Side* side : {&plan.reference(), plan.candidate(pairing)}) {
      if (!side || side->variant.gpu || plan.skip_reason(mode, pairing)) continue;
      fail(
          "{}: '{}' needs both sides to have 'gpu: true', and '{}' lacks it; limit the mode with "
          "'variants'",
          to_string(output->where), kFromGpu, side->variant.name);
    }
  }
}

}  // namespace

std::optional<std::string> Plan::skip_reason(const Mode& mode, size_t pairing) const {
  if (mode.skip) return mode.skip;
  for (const Side* side : {&reference(), candidate(pairing)}) {
    if (!side) continue;
    const std::string& name = side->variant.name;
    if (!mode.applies_to(side->variant.rule_name()))
      return fmt::format("the rule is only for {}, not {}", join(mode.variants, ", "), name);
    if (side->unavailable) return fmt::format("{} is unavailable: {}", name, *side->unavailable);
  }
  if (mode.purpose == Purpose::kPerformance && request.no_timing)
    return "a performance mode, and this run does no timing";
  return std::nullopt;
}

Secrets Plan::secrets_of(const Benchmark& benchmark) const {
  Environment taken;
  for (const Side& side : sides) taken.merge(taken_from_caller(side.variant, benchmark));
  return Secrets(taken);
}

std::string Plan::reference_flag() const {
  return request.reference ? " --reference " + shell_quote(*request.reference) : "";
}

std::set<fs::path> Plan::source_folders() const {
  std::set<std::string> written;
  for (const Benchmark& benchmark : benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      if (mode.skip) continue;
      if (const auto folder = versioned_folder(mode)) written.insert(*folder);
      if (benchmark.prepare && !benchmark.prepare->source.folder.empty())
        written.insert(benchmark.prepare->source.folder);
    }
  }
  std::set<fs::path> folders;
  for (const std::string& folder : written) folders.insert(fs::canonical(project.root / folder));
  return folders;
}

std::optional<std::string> versioned_folder(const Mode& mode) {
  if (!mode.build.source.folder.empty()) return mode.build.source.folder;
  return mode.mentions(kProjectVariable) ? std::optional<std::string>(".") : std::nullopt;
}

void check_environments(const Plan& plan) {
  Mistakes mistakes;
  std::vector<Environment> of_sides;
  for (const Side& side : plan.sides)
    of_sides.push_back(variant_environment(side.variant, {plan.project.root}));
  for (const Side& side : plan.sides) check_environment(side.variant, of_sides, mistakes);
  for (const Mode* mode : modes_with_distinct_levels(plan.benchmarks)) {
    std::vector<Environment> of_variants;
    for (const Side& side : plan.sides) {
      if (mode->applies_to(side.variant.rule_name()))
        of_variants.push_back(variant_environment(side.variant, {plan.project.root}));
    }
    check_environment(*mode, of_variants, mistakes);
  }
  mistakes.throw_if_any();
}

Plan make_plan(const Project& project, const RunRequest& request) {
  return make_plan(project, request, load_rules(project));
}

Plan make_plan(const Project& project, const RunRequest& request, Rules rules) {
  if (request.gates.max_slowdown &&
      std::ranges::none_of(rules.benchmarks, &Benchmark::has_timed_mode))
    fail(
        "--max-slowdown would pass with nothing timed: give a mode 'purpose: performance' or "
        "'purpose: both'");
  Plan plan = {
      project, rules.suite, request,
      select_benchmarks(std::move(rules.benchmarks), request.benchmarks, request.further_modes)};
  choose_variants(plan);
  if (request.gates.max_slowdown && plan.candidates().empty())
    fail("--max-slowdown would pass with nothing timed: this run has no candidate");
  // A pin for all candidates is about their toolchains, and here both sides have the reference's.
  for (Benchmark& benchmark : plan.benchmarks) {
    for (Mode& mode : benchmark.modes) {
      std::erase_if(mode.pins,
                    [&](const Pin& pin) { return request.against && pin.candidates.empty(); });
      if (request.metric) mode.timing.metric = headline_named(*request.metric);
    }
  }
  check_environments(plan);
  if (request.shard) keep_shard(plan, rules.checksum);
  return plan;
}

void probe_variants(Plan& plan) {
  for (Side& side : plan.sides) {
    side = probe_variant(plan.project, side.variant, side.number);
    try {
      if (!side.unavailable && !side.variant.revision.empty())
        side.commits = commits_of(plan, side.variant.revision);
    } catch (const Error& error) {
      if (!side.variant.optional) throw;
      side.unavailable = error.what();
    }
    if (side.unavailable && side.variant.optional && plan.request.candidates &&
        std::ranges::count(*plan.request.candidates, side.variant.name) > 0)
      fail("the variant '{}', which --candidate names, is unavailable: {}", side.variant.name,
           *side.unavailable);
    if (side.unavailable && !side.variant.optional) {
      fail(
          "the variant '{}' is unavailable: {}\nfix it in rules/suite.yaml, or give it 'optional: "
          "true' there",
          side.variant.name, *side.unavailable);
    }
  }
  for (const Benchmark& benchmark : plan.benchmarks) {
    for (const Mode& mode : benchmark.modes) require_gpu_sides(plan, mode);
  }
}

Report start_report(const Plan& plan) {
  const ProjectIdentity identity = identity_of(plan.project);
  Report report = {.run = new_id(),
                   .started = utc_now(),
                   .assay_version = std::string(assay_version()),
                   .commit = git_commit(plan.project.root),
                   .hardware = hardware_of(plan.sides),
                   .reference = plan.reference().variant.name,
                   .shard = plan.request.shard,
                   .project = identity.folder,
                   .origin = identity.origin,
                   .against = plan.request.against.value_or(""),
                   .whole = plan.request.benchmarks.empty()};
  report.needs_timing = plan.request.gates.max_slowdown && !plan.request.only_failed;
  report.invocation = plan.project.invocation;
  for (const Side& candidate : plan.candidates())
    report.candidates.push_back(candidate.variant.name);
  for (const Side& side : plan.sides) {
    const Variant& variant = side.variant;
    const Secrets secrets(taken_from_caller(variant, {.modes = {Mode()}}));
    const std::string version = short_version(secrets.hidden(side.version));
    const bool has_env = !variant.env.empty() || !variant.variables.empty();
    report.toolchains.push_back(
        {variant.name,
         side.commits.empty()
             ? version
             : fmt::format("{}{}at {}", version, version.empty() ? "" : ", ", side.commits),
         has_env ? describe_environment(variant, {}) : "", variant.baselines,
         side.version.empty() ? "" : checksum_of(side.version)});
  }
  return report;
}

}  // namespace assay
