#include "bisect/lab/slowdown.h"

#include <random>

#include "store/outputs.h"
#include "timing/sampling.h"

namespace assay::bisect {
namespace {

std::optional<Sample> sample_of(const Capture& capture, const Mode& mode) {
  if (inspect(capture, mode.check, Nan::kFails).failure) return std::nullopt;
  Sample sample = {.wall = capture.seconds, .gpu = capture.gpu};
  if (!mode.timer) return sample;
  TimerReading& reading = sample.timer.emplace();
  try {
    for (const OutputFile& file : capture.outputs.files) {
      if (is_stream(file.name)) read_timer(*open_output(file), *mode.timer, reading);
    }
  } catch (const BadOutput&) {
    return std::nullopt;
  }
  return reading.matches > 0 ? std::optional(sample) : std::nullopt;
}

bool is_on_gpu(const Case& known, const Build& build) {
  return known.reference.build.variant.gpu && build.variant.gpu;
}

}  // namespace

Capture warm_up(Workshop& workshop, const Case& known, const Build& build) {
  return workshop.run(build, known.mode.run, is_on_gpu(known, build));
}

std::optional<Timing> time_against_reference(Workshop& workshop, const Case& known,
                                             const Build& build, const Capture& first) {
  if (first.failure) return std::nullopt;
  const auto take = [&](SampleRequest request) {
    const Capture capture = workshop.run(request.reference ? known.reference.build : build,
                                         known.mode.run, request.inject);
    auto sample = sample_of(capture, known.mode);
    if (!capture.folder.empty()) remove_tree(capture.folder);
    return sample;
  };
  std::mt19937 coin(std::random_device{}());
  const auto measured =
      sample_pairs(known.mode, {is_on_gpu(known, build), first.gpu.has_value()}, take, coin);
  return measured ? std::optional(measured->timing) : std::nullopt;
}

}  // namespace assay::bisect
