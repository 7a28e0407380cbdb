#include "lab/expectation.h"

#include "base/text.h"
#include "judge/mode_baseline.h"
#include "store/baselines.h"

namespace assay {

ReferenceFailed::ReferenceFailed(const Bench& bench, const Mode& mode, const Failure& failure)
    : Error(bench.lab()
                .plan()
                .secrets_of(bench.benchmark())
                .hidden(fmt::format("{}: the reference {} {}{}{}",
                                    label_of(bench.benchmark().name, mode.name),
                                    bench.lab().plan().reference().variant.name, failure.reason,
                                    failure.log.empty() ? "" : "\n", trim(failure.log)))) {}

Check Expectation::check(const Capture& capture, const Policy& policy) const {
  return assay::check(first, capture, mode->check, {.policy = &policy, .rounding = rounding.get()});
}

Mode vouched_mode(const Bench& bench, const Mode& mode, const Capture& capture) {
  const Plan& plan = bench.lab().plan();
  const Baselines baselines(plan.project.root);
  const FileLock lock = baselines.lock_for_reading();
  const BaselineKey key = {plan.reference().variant.baselines, bench.benchmark().name, mode.name};
  Mode vouched = mode;
  SavedBaseline saved =
      mode.purpose == Purpose::kPerformance ? SavedBaseline() : baselines.load(key);
  vouched.check = ModeBaseline(std::move(saved), plan.project.root, mode, capture).vouched_spec();
  return vouched;
}

Expectation expectation_from(const Bench& bench, const Mode& mode, Capture reference) {
  Expectation expected = {.mode = std::make_shared<Mode>(vouched_mode(bench, mode, reference)),
                          .benchmark = &bench.benchmark()};
  expected.first = inspect(reference, expected.mode->check, Nan::kFails);
  if (expected.first.failure) throw ReferenceFailed(bench, mode, *expected.first.failure);
  expected.runs.push_back(std::move(reference));
  return expected;
}

std::shared_ptr<const RoundingRuns> measure_rounding(Bench& bench, const BuildRef& build,
                                                     const Mode& mode, const Capture& usual,
                                                     const fs::path& folder) {
  // A program may never converge under another direction, so it gets a few times its usual time.
  const double timeout = 30 + 10 * usual.seconds;
  Lease lease(bench, build);
  const auto run = [&](std::string_view direction, std::optional<Preload> preload) {
    return lease.run(
        mode, {.folder = folder.empty() ? "" : folder / fmt::format("rounding-{}", direction),
               .preload = std::move(preload),
               .timeout = timeout,
               .observe_gpu = false});
  };
  auto runs = std::make_shared<RoundingRuns>(RoundingRuns{run("nearest", std::nullopt)});
  const auto directions = names("up", "down", "zero");
  for (size_t i = 0; i < directions.size(); ++i) {
    const std::string direction(directions[i]);
    runs->directed.at(i) =
        run(direction, Preload{"libassay_rounding.so", {{"ASSAY_ROUNDING", direction}}});
  }
  return runs;
}

}  // namespace assay
