#include "bisect/probe/slowdown.h"

#include <random>

#include "lab/sample.h"
#include "timing/sampling.h"

namespace assay::bisect {
namespace {

Capture run_timed(Bench& bench, const Case& known, const BuildRef& build, bool observe_gpu) {
  return bench.run(build, known.mode(),
                   {.observe_gpu = observe_gpu, .is_timed = true, .is_impatient = true});
}

bool is_on_gpu(const Case& known, const BuildRef& build) {
  return known.reference.made().variant.gpu && build->made().variant.gpu;
}

}  // namespace

Capture warm_up(Bench& bench, const Case& known, const BuildRef& build) {
  return run_timed(bench, known, build, is_on_gpu(known, build));
}

std::optional<Timing> time_against_reference(Bench& bench, const Case& known, const BuildRef& build,
                                             const Capture& first) {
  if (first.failure) return std::nullopt;
  const auto take = [&](SampleRequest request) {
    Capture capture =
        run_timed(bench, known, request.reference ? known.reference.build : build, request.inject);
    std::optional<Sample> sample;
    if (!inspect(capture, known.mode().check, Nan::kFails).failure)
      sample = take_sample(capture, known.mode());
    if (!capture.folder.empty()) remove_tree(capture.folder);
    return sample;
  };
  std::mt19937 coin(std::random_device{}());
  const auto measured =
      sample_pairs(known.mode(), {is_on_gpu(known, build), first.gpu.has_value()}, take, coin);
  return measured ? std::optional(measured->timing) : std::nullopt;
}

}  // namespace assay::bisect
