#include "bisect/probe/slowdown.h"

#include <random>

#include "lab/sample.h"
#include "timing/sampling.h"

namespace assay::bisect {
namespace {

Capture run_timed(Bench& bench, const ReproducedFault& known, const BuildRef& build,
                  const SampleRequest& request) {
  return bench.run(build, known.mode(),
                   {.observe_gpu = request.inject,
                    .is_timed = true,
                    .limits_earlier_modes = true,
                    .metering = metering_for(request)});
}

bool is_on_gpu(const ReproducedFault& known, const BuildRef& build) {
  return known.reference.made().variant.gpu && build->made().variant.gpu;
}

}  // namespace

Capture warm_up(Bench& bench, const ReproducedFault& known, const BuildRef& build) {
  return run_timed(bench, known, build, {.inject = is_on_gpu(known, build)});
}

std::optional<Timing> time_against_reference(Bench& bench, const ReproducedFault& known,
                                             const BuildRef& build, const Capture& first) {
  if (first.failure) return std::nullopt;
  const bool of_run = known.mode().timing.of == Timed::kRun;
  const auto take = [&](SampleRequest request) {
    const BuildRef& side = request.reference ? known.reference.build : build;
    if (!of_run) {
      Capture built = time_build(bench, known.mode(), bench.lab().plan().sides[side->side()],
                                 side->made().variant, metering_for(request));
      return built.failure ? std::nullopt : take_sample(built, known.mode());
    }
    Capture capture = run_timed(bench, known, side, request);
    std::optional<Sample> sample;
    if (!inspect(capture, known.mode().check, Nan::kFails).failure)
      sample = take_sample(capture, known.mode());
    if (!capture.folder.empty()) remove_tree(capture.folder);
    return sample;
  };
  std::mt19937 coin(std::random_device{}());
  const auto measured = sample_pairs(known.mode(),
                                     {.on_gpu = of_run && is_on_gpu(known, build),
                                      .observable = of_run && first.gpu,
                                      .countable = can_count(known.mode())},
                                     take, coin);
  return measured ? std::optional(measured->timing) : std::nullopt;
}

}  // namespace assay::bisect
