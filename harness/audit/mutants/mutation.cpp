#include "audit/mutants/mutation.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "audit/audit_findings.h"
#include "audit/mutants/mutant_judge.h"
#include "audit/mutants/mutants.h"
#include "base/parallel.h"
#include "os/files.h"
#include "os/tree.h"

namespace assay {
namespace {

constexpr uint64_t kLargestMutatedFile = 16'000'000;

// A mutant may loop for ever. The allowances are wide, because one that is ended counts as killed.
constexpr double kMutantSlowdown = 10;
constexpr double kMutantGraceSeconds = 3;
constexpr uint64_t kMutantGraceBytes = 64'000'000;

struct SourceMutant {
  std::string folder;  // the mode's `source`
  Mutant mutant;
};

struct MutantOutcome {
  bool counts = false;  // it built, and gave other executables than the clean source
  bool killed = false;
  std::optional<HiddenChange> hidden;
};

// The modes that share one build.
struct MutatedBuild {
  std::vector<const Expectation*> modes;
  std::string clean_executables;

  const Mode& settings() const { return *modes[0]->mode; }
};

std::vector<std::string> files_to_mutate(const fs::path& root, const Mode& mode,
                                         const std::string& rule_file) {
  if (mode.build.source.folder.empty() || !mode.build.command) {
    fail(
        "{}: 'audit.mutate' needs a source and a 'build', to tell a mutant that does not compile "
        "from one that fails",
        rule_file);
  }
  std::vector<std::string> files;
  for (const std::string& glob : mode.audit.mutate) {
    std::vector<std::string> matches = find_matches(root, glob);
    std::erase_if(matches, [](const std::string& file) { return !can_be_mutated(file); });
    if (matches.empty()) {
      fail("{}: '{}' in 'audit.mutate' matches no C, C++ or CUDA file in {}", rule_file, glob,
           mode.build.source.folder);
    }
    for (const std::string& file : matches) files.push_back(fs::path(file).lexically_normal());
  }
  return files;
}

// All the mutants that `audit.mutate` allows in any mode, by id.
std::map<std::string, SourceMutant> all_mutants(const Plan& plan, const ReferenceRuns& reference,
                                                const std::string& rule_file) {
  std::map<std::string, SourceMutant> mutants;
  for (const Expectation& entry : reference.modes()) {
    const Mode& mode = *entry.mode;
    if (mode.audit.mutate.empty()) continue;
    const fs::path root = plan.project.root / mode.build.source.folder;
    for (const std::string& file : files_to_mutate(root, mode, rule_file)) {
      for (const Mutant& mutant : find_mutants(file, read_file(root / file, kLargestMutatedFile))) {
        mutants.emplace(mutant.id, SourceMutant{mode.build.source.folder, mutant});
      }
    }
  }
  return mutants;
}

void plant_mutant(const fs::path& copy, const Mutant& mutant) {
  const fs::path file = copy / mutant.file;
  // Through a linked folder the write would reach the user's own source.
  if (!is_inside(fs::canonical(file), fs::canonical(copy))) {
    fail("cannot mutate '{}': it is linked, not copied, and the source is never written to",
         mutant.file);
  }
  write_file(file, with_mutant(read_file(file, kLargestMutatedFile), mutant));
}

// The mode with limits that are cut down to fit what its clean runs needed.
Mode with_mutant_limits(const Expectation& clean) {
  Mode mode = *clean.mode;
  double seconds = 0;
  for (const Capture& run : clean.runs) seconds = std::max(seconds, run.seconds);
  uint64_t bytes = 0;
  for (const OutputFile& file : clean.runs[0].outputs.files) bytes += file.size;
  mode.run.limits.timeout =
      std::min(mode.run.limits.timeout, kMutantGraceSeconds + kMutantSlowdown * seconds);
  mode.run.limits.max_output = std::min(mode.run.limits.max_output, kMutantGraceBytes + 10 * bytes);
  return mode;
}

// Builds, runs and judges mutants. try_mutant() may be called from several threads.
class MutantTrials {
 public:
  explicit MutantTrials(ReferenceRuns& reference)
      : bench_(reference.bench_of(reference.modes().front())) {
    reference.measure_rounding();
    for (const Expectation& entry : reference.modes())
      groups_[bench_.benchmark().build_group(*entry.mode)].modes.push_back(&entry);
    try_clean_sources();
  }

  void try_clean_sources() {
    for (auto& [index, group] : groups_) try_clean_source(group);
  }

  MutantOutcome try_mutant(const SourceMutant& planted) const {
    MutantOutcome outcome;
    for (const auto& [index, group] : groups_) {
      if (outcome.killed || group.settings().build.source.folder != planted.folder) continue;
      const BuildRef build =
          build_anew(group, [&](const fs::path& copy) { plant_mutant(copy, planted.mutant); });
      const Build& made = build->made();
      if (!made.failure &&
          (group.clean_executables.empty() || made.executables != group.clean_executables)) {
        outcome.counts = true;
        run_mutant(build, group, outcome);
      }
    }
    return outcome;
  }

 private:
  // Trouble of assay's own, such as a full disk, must not count as killing a mutant.
  void require_no_trouble(const Mode& mode, const Capture& capture) const {
    if (capture.failure && capture.failure->blameless)
      throw ReferenceFailed(bench_, mode, *capture.failure);
  }

  BuildRef build_anew(const MutatedBuild& group, std::function<void(const fs::path&)> edit) const {
    BuildRef build = bench_.build(
        group.settings(), {.side = &bench_.lab().plan().reference(), .edit = std::move(edit)});
    if (const auto& failed = build->made().failure) require_no_trouble(group.settings(), *failed);
    return build;
  }

  Capture run(const BuildRef& build, const Expectation& clean) const {
    Capture capture = bench_.run(build, with_mutant_limits(clean), {.limits_earlier_modes = true});
    require_no_trouble(*clean.mode, capture);
    return capture;
  }

  // Builds, runs and judges the unchanged source just as a mutant will be. Throws unless it passes.
  void try_clean_source(MutatedBuild& group) {
    const BuildRef build = build_anew(group, {});
    if (const auto& failed = build->made().failure)
      throw ReferenceFailed(bench_, group.settings(), *failed->failure);
    group.clean_executables = build->made().executables;
    for (const Expectation* clean : group.modes) {
      if (const auto reason = why_not_repeated(*clean, run(build, *clean)))
        throw ReferenceFailed(bench_, *clean->mode, {*reason + ", when it is built again"});
    }
  }

  // A mutant survives a mode if the policy of any candidate lets it through.
  void run_mutant(const BuildRef& build, const MutatedBuild& group, MutantOutcome& outcome) const {
    for (const Expectation* clean : group.modes) {
      const Capture capture = run(build, *clean);
      const std::vector<Policy> policies = current_policies(*clean->mode);
      const auto lenient = std::ranges::find_if(
          policies, [&](const Policy& policy) { return !why_rejected(*clean, capture, policy); });
      outcome.killed = lenient == policies.end();
      if (!outcome.killed && !outcome.hidden)
        outcome.hidden = what_hid_change(*clean, capture, *lenient);
      if (outcome.killed) return;
    }
  }

  Bench& bench_;
  std::map<size_t, MutatedBuild> groups_;
};

void record_outcome(const Mutant& mutant, const MutantOutcome& outcome, BenchmarkAudit& audit) {
  audit.uncounted += !outcome.counts;
  audit.killed += outcome.killed;
  if (!outcome.counts || outcome.killed) return;
  const auto [cover, reason] = outcome.hidden.value_or(HiddenChange{
      Cover::kNotShown, "the output did not change: no compared mode shows this code's effect"});
  audit.survivors.push_back({mutant.id, mutant.file, mutant.line, mutant.change, cover, reason});
}

}  // namespace

std::set<std::string> try_mutants(ReferenceRuns& reference, size_t wanted, const Progress& progress,
                                  BenchmarkAudit& audit) {
  const Plan& plan = reference.plan();
  const std::map<std::string, SourceMutant> mutants = all_mutants(plan, reference, audit.rule_file);
  auto next = mutants.begin();
  if (wanted > 0) {
    MutantTrials trials(reference);
    const auto counted = [&] { return audit.killed + audit.survivors.size(); };
    // Never more at once than are still needed, so that the sample does not depend on -j.
    while (counted() < wanted && next != mutants.end()) {
      std::vector<const SourceMutant*> batch;
      for (; counted() + batch.size() < wanted && next != mutants.end(); ++next) {
        batch.push_back(&next->second);
      }
      std::vector<MutantOutcome> outcomes(batch.size());
      std::atomic<uint64_t> done = counted();
      parallel_for(batch.size(), plan.request.jobs, [&](size_t i) {
        progress(fmt::format("{}: {} of {} mutants judged", audit.benchmark, done.load(), wanted));
        outcomes[i] = trials.try_mutant(*batch[i]);
        done += outcomes[i].counts;
      });
      for (size_t i = 0; i < batch.size(); ++i)
        record_outcome(batch[i]->mutant, outcomes[i], audit);
    }
    // If the output holds something like the hour, and that has changed meanwhile, it has killed
    // every mutant since. The clean source then fails too.
    if (audit.killed > 0) trials.try_clean_sources();
    if (counted() == 0) {
      fail(
          "{}: none of the {} that 'audit.mutate' allows built other executables; does 'build' "
          "compile those files?",
          audit.rule_file, count_of(mutants.size(), "mutant"));
    }
  }
  std::ranges::stable_sort(audit.survivors, {},
                           [](const Survivor& one) { return std::tie(one.file, one.line); });
  std::set<std::string> untried;
  for (; next != mutants.end(); ++next) untried.insert(next->first);
  return untried;
}

}  // namespace assay
