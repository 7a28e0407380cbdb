#include "lab/reference_runs.h"

#include "os/interrupt.h"

namespace assay {

Plan make_reference_plan(const Project& project, RunRequest request) {
  request.candidates.emplace();
  Plan plan = make_plan(project, request);
  catch_interrupts();
  probe_variants(plan);
  return plan;
}

std::optional<std::string> why_not_compared(const Plan& plan, const Benchmark& benchmark) {
  std::optional<std::string> reason = "it has no correctness mode";
  for (const Mode& mode : benchmark.modes) {
    if (mode.is_compared() && !mode.is_compile_only() && reason) reason = plan.skip_reason(mode, 0);
  }
  return reason;
}

ReferenceRuns::ReferenceRuns(Lab& lab, const std::vector<size_t>& benchmarks) : lab_(lab) {
  const Plan& plan = lab.plan();
  for (const size_t index : benchmarks) {
    Bench& bench = *(benches_[&plan.benchmarks[index]] = std::make_unique<Bench>(lab, index));
    for (const Mode& mode : bench.benchmark().modes) {
      if (!mode.is_compared() || mode.is_compile_only() || plan.skip_reason(mode, 0)) continue;
      Capture capture = run(bench, mode);
      if (!asks_to_skip(capture, mode.check.expect))
        modes_.push_back(expectation_from(bench, mode, std::move(capture)));
    }
  }
  last_run_ = std::chrono::steady_clock::now();
}

Bench& ReferenceRuns::bench_of(const Expectation& expected) const {
  return *benches_.at(expected.benchmark);
}

Capture ReferenceRuns::run(Bench& bench, const Mode& mode, const HowToRun& how) {
  Capture capture = bench.run(bench.build(mode, lab_.plan().reference()), mode, how);
  if (capture.failure && capture.failure->blameless)
    throw ReferenceFailed(bench, mode, *capture.failure);
  return capture;
}

void ReferenceRuns::run_again() {
  lab_.wait_until(last_run_ + kRerunDelay);
  for (Expectation& expected : modes_) {
    Bench& bench = bench_of(expected);
    const Capture& capture = expected.runs.emplace_back(run(bench, *expected.mode));
    if (const auto failure = inspect(capture, expected.mode->check, Nan::kFails).failure)
      throw ReferenceFailed(bench, *expected.mode, *failure);
  }
  last_run_ = std::chrono::steady_clock::now();
}

void ReferenceRuns::measure_rounding() {
  for (Expectation& expected : modes_) {
    const Mode& mode = *expected.mode;
    if (!mode.uses_rounding()) continue;
    Bench& bench = bench_of(expected);
    expected.rounding = assay::measure_rounding(bench, bench.build(mode, lab_.plan().reference()),
                                                mode, expected.runs.front());
  }
}

Capture ReferenceRuns::run_with(const Expectation& expected, const Preload& preload,
                                double timeout) {
  Capture capture =
      run(bench_of(expected), *expected.mode, {.preload = preload, .timeout = timeout});
  capture.failure = inspect(capture, expected.mode->check, Nan::kIsCompared).failure;
  return capture;
}

}  // namespace assay
