#include "lab/sample.h"

#include "execute/logs.h"
#include "execute/through.h"
#include "os/meter.h"
#include "store/outputs.h"
#include "timing/timer.h"

namespace assay {
namespace {

// Returns why the side fails instead.
std::optional<std::string> read_own_time(const Capture& capture, const Timer& timer,
                                         TimerReading& reading) {
  try {
    for (const char* stream : {kStdout, kStderr}) {
      if (const OutputFile* file = raw_stream(capture, stream))
        read_timer(*open_output(*file), timer, reading);
    }
  } catch (const BadOutput& bad) {
    return fmt::format("could not be timed: {}", bad.what());
  }
  if (reading.matches > 0) return std::nullopt;
  return fmt::format("printed no line that matches the timer '{}'", timer.match);
}

}  // namespace

std::optional<Sample> take_sample(Capture& capture, const Mode& mode) {
  Sample sample = {.wall = capture.seconds, .gpu = capture.gpu, .usage = capture.usage};
  if (!mode.timer) return sample;
  const auto problem = read_own_time(capture, *mode.timer, sample.timer.emplace());
  if (!problem) return sample;
  capture.failure = {*problem, log_of(capture)};
  return std::nullopt;
}

Metering metering_for(const SampleRequest& request) {
  if (request.count) return Metering::kInstructions;
  return request.inject ? Metering::kNone : Metering::kUsage;
}

bool can_count(const Mode& mode) {
  return mode.timing.metric == Metric::kInstructions &&
         instruction_counter() != InstructionCounter::kNone;
}

Capture time_build(Bench& bench, const Mode& mode, const Side& side, const Variant& variant,
                   Metering metering) {
  const BuildRef build = bench.build(
      mode,
      {.side = &side, .variant = [&](const fs::path&) { return variant; }, .metering = metering});
  const Build& made = build->made();
  Capture capture = {.variant = variant.name};
  // The log goes with the build, so only the end of it is kept.
  if (made.failure) capture.failure = made.failure->failure;
  capture.seconds = made.seconds;
  capture.usage = made.usage;
  return capture;
}

}  // namespace assay
