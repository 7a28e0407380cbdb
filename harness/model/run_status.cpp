#include "model/run_status.h"

#include <algorithm>

namespace assay {
namespace {

bool any_has_status(const Report& report, int status) {
  return std::ranges::count(report.results, status, &Result::status) > 0;
}

}  // namespace

std::optional<std::string> trouble_with_run(const Report& report) {
  if (!report.unstored.empty()) return "this run could not be stored: " + report.unstored;
  if (report.has_nothing_to_retry) return std::nullopt;
  // A shard is judged when it is merged, and a failure says enough.
  if (report.shard || any_has_status(report, kStatusFailed) ||
      any_has_status(report, kStatusTrouble))
    return std::nullopt;
  const auto& results = report.results;
  if (std::ranges::count(results, Verdict::kSkipped, &Result::verdict) == std::ssize(results)) {
    return "everything was skipped, so nothing was checked" +
           (results.empty() ? "" : ": " + results.front().reason);
  }
  if (report.needs_timing &&
      std::ranges::none_of(results, [](auto& one) { return one.timing.has_value(); }))
    return "nothing was timed, so --max-slowdown has checked nothing";
  return std::nullopt;
}

int exit_status(const Report& report) {
  if (any_has_status(report, kStatusTrouble) || trouble_with_run(report)) return kStatusTrouble;
  if (any_has_status(report, kStatusFailed)) return kStatusFailed;
  return any_has_status(report, kStatusDrift) ? kStatusDrift : kStatusOk;
}

}  // namespace assay
