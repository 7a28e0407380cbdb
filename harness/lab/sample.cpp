#include "lab/sample.h"

#include "execute/logs.h"
#include "execute/through.h"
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
  Sample sample = {.wall = capture.seconds, .gpu = capture.gpu};
  if (!mode.timer) return sample;
  const auto problem = read_own_time(capture, *mode.timer, sample.timer.emplace());
  if (!problem) return sample;
  capture.failure = {*problem, log_of(capture)};
  return std::nullopt;
}

}  // namespace assay
