#include "diff/diff.h"

#include <future>
#include <mutex>

#include "base/parallel.h"
#include "base/text.h"
#include "lab/bench.h"
#include "model/verdict.h"
#include "os/interrupt.h"

namespace assay::diff {
namespace {

using ChangeRef = std::shared_ptr<const CodeChange>;

class Differ {
 public:
  Differ(const Plan& plan, std::optional<std::string> function, const LabOptions& options)
      : function_(std::move(function)), lab_(plan, options, ScratchUse{.repeats = false}) {}

  std::vector<BenchmarkDiff> diff(size_t index) {
    const Plan& plan = lab_.plan();
    Bench bench(lab_, index);
    const Benchmark& benchmark = bench.benchmark();
    std::vector<BenchmarkDiff> diffs;
    std::set<BuildRef> builds;
    std::map<BuildRef, std::optional<BuildCode>> reference_codes;  // shared by the candidates
    for (size_t pairing = 0; pairing < plan.pairings(); ++pairing) {
      const size_t first = diffs.size();
      for (const Mode& mode : benchmark.modes) {
        if (plan.skip_reason(mode, pairing)) continue;
        const BuildRef reference = bench.build(mode, plan.reference());
        const BuildRef candidate = bench.build(mode, *plan.candidate(pairing));
        builds.insert(reference);
        if (!builds.insert(candidate).second) continue;
        diffs.push_back({benchmark.name, mode.name, plan.candidate(pairing)->variant.name});
        fill(diffs.back(), reference->made(), candidate->made(), reference_codes[reference]);
      }
      if (diffs.size() == first + 1) diffs.back().mode.clear();
    }
    lab_.count_benchmark_done();
    return diffs;
  }

 private:
  void fill(BenchmarkDiff& diff, const Build& reference, const Build& candidate,
            std::optional<BuildCode>& reference_code) {
    for (const Build* build : {&reference, &candidate}) {
      if (!build->failure) continue;
      const Failure failure = build->failure->failure.value_or(Failure());
      diff.problem = build->variant.name + " " + failure.reason;
      if (!failure.log.empty()) diff.problem += "\n" + failure.log;
      diff.status = failure.blameless ? kStatusTrouble : kStatusFailed;
      return;
    }
    try {
      diff.change = change_of(reference, candidate, reference_code).get();
    } catch (const Error& error) {
      diff.problem = error.what();
      diff.status = kStatusTrouble;
      return;
    }
    if (diff.change->functions > 0) return;
    diff.change.reset();
    diff.problem = "its build made no machine code";
  }

  // Benchmarks may share their builds, so each pair is compared once, by the first thread that asks
  // for the value. The caller must ask at once, since the comparison refers to its arguments.
  // `reference_code` is filled in if it is empty.
  std::shared_future<ChangeRef> change_of(const Build& reference, const Build& candidate,
                                          std::optional<BuildCode>& reference_code) {
    const std::lock_guard lock(mutex_);
    auto& change = changes_[{reference.folder, candidate.folder}];
    if (!change.valid()) {
      change = std::async(std::launch::deferred, [this, &reference, &candidate, &reference_code] {
        BuildCode candidate_code(candidate.folder, candidate.parent);
        if (!reference_code)
          reference_code.emplace(reference.folder, reference.parent, lab_.plan().pairings() > 1);
        return std::make_shared<const CodeChange>(
            with_wanted_texts(compare_builds(*reference_code, candidate_code)));
      });
    }
    return change;
  }

  CodeChange with_wanted_texts(CodeChange change) const {
    size_t kept = 0;
    for (FunctionChange& function : change.changed) {
      if (function_ ? contains(function.name, *function_) : kept++ < kDiffsInPages) continue;
      for (auto* side : {&function.reference, &function.candidate}) {
        if (*side) *side = Function{.bytes = (*side)->bytes};
      }
    }
    return change;
  }

  std::optional<std::string> function_;
  Lab lab_;
  std::mutex mutex_;
  std::map<std::pair<fs::path, fs::path>, std::shared_future<ChangeRef>> changes_;
};

}  // namespace

std::vector<BenchmarkDiff> diff_benchmarks(Plan plan, const std::optional<std::string>& function,
                                           const LabOptions& options) {
  if (plan.candidates().empty())
    fail("there is no candidate; name one with --candidate, or a revision with --against");
  catch_interrupts();
  probe_variants(plan);
  Differ differ(plan, function, options);
  std::vector<std::vector<BenchmarkDiff>> by_benchmark(plan.benchmarks.size());
  parallel_for(by_benchmark.size(), plan.request.jobs,
               [&](size_t index) { by_benchmark[index] = differ.diff(index); });
  std::vector<BenchmarkDiff> diffs;
  for (const auto& some : by_benchmark) diffs.insert(diffs.end(), some.begin(), some.end());
  return diffs;
}

int status_of(const std::vector<BenchmarkDiff>& diffs) {
  int status = kStatusOk;
  for (const BenchmarkDiff& diff : diffs) status = std::max(status, diff.status);
  const bool any_read =
      std::ranges::any_of(diffs, [](auto& diff) { return diff.change != nullptr; });
  return status == kStatusOk && !any_read ? kStatusTrouble : status;
}

}  // namespace assay::diff
