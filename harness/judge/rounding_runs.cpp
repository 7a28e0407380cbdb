#include "judge/rounding_runs.h"

#include <algorithm>

namespace assay {

RoundingRuns measure_rounding(
    const std::function<Capture(const std::optional<Preload>&, std::string_view name)>& run) {
  RoundingRuns runs = {run(std::nullopt, "nearest")};
  const auto directions = names("up", "down", "zero");
  for (size_t i = 0; i < directions.size(); ++i) {
    const Preload preload = {"libassay_rounding.so",
                             {{"ASSAY_ROUNDING", std::string(directions[i])}}};
    runs.directed.at(i) = run(preload, directions[i]);
  }
  return runs;
}

double rounding_timeout(const Capture& usual, const RunSpec& spec) {
  constexpr double kSlowdown = 10;
  constexpr double kGraceSeconds = 30;
  return std::min(spec.limits.timeout, kGraceSeconds + kSlowdown * usual.seconds);
}

}  // namespace assay
