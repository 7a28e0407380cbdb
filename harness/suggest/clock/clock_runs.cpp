#include "suggest/clock/clock_runs.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace assay {
namespace {

// The run gets a short timeout, since a program that waits for the clock may never end.
Capture run_under_clock(ReferenceRuns& reference, const Expectation& entry, ClockId place,
                        Environment variables = {}) {
  const FakeClock& clock = kClocks[place];
  variables["ASSAY_CLOCK"] = fmt::format("{} {} {}", clock.start, clock.tick, clock.rhythm);
  const Preload preload = {"libassay_clock.so", std::move(variables)};
  const double longest = std::ranges::max(entry.runs, {}, &Capture::seconds).seconds;
  return reference.run_with(entry, preload, std::ceil(3 + 5 * longest));
}

std::set<std::string> lines_of_file(const fs::path& path) {
  constexpr uint64_t kLargest = 64'000'000;
  if (!is_present(path)) return {};
  const std::string text = read_file(path, kLargest);
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

}  // namespace

ClockRuns run_under_clocks(ReferenceRuns& reference, const Expectation& entry) {
  const auto folder = reference.bench_of(entry).lab().new_temporary_folder();
  const auto noting_ids = [&](const std::string& name) {
    return Environment{{"ASSAY_PIDS", folder->path() / name}};
  };
  ClockRuns runs;
  for (size_t place = 0; place < kClocks.size(); ++place) {
    Capture capture = run_under_clock(reference, entry, static_cast<ClockId>(place),
                                      noting_ids(std::to_string(place)));
    if (!capture.failure) {
      runs.captures[place] = std::move(capture);
    } else if (place <= kBaseAgain) {
      return {.notes = {fmt::format(
                  "Under a fake clock the program {}, so only real runs and labels were used.",
                  capture.failure->reason)}};
    } else if (runs.notes.empty()) {
      runs.notes.push_back(
          fmt::format("Under one of the fake clocks the program {}, so that run was left out.",
                      capture.failure->reason));
    }
  }
  Environment elsewhere = noting_ids("host");
  elsewhere["ASSAY_HOST"] = kOtherHost;
  // A licence may be tied to the host.
  if (Capture capture = run_under_clock(reference, entry, kBaseClock, elsewhere); !capture.failure)
    runs.other_host = std::move(capture);
  runs.process_ids = {lines_of_file(folder->path() / std::to_string(kBaseClock)),
                      lines_of_file(folder->path() / "host"),
                      lines_of_file(folder->path() / std::to_string(kBaseAgain))};
  return runs;
}

std::vector<Capture> run_under(ReferenceRuns& reference, const Expectation& entry,
                               std::span<const ClockId> clocks) {
  std::vector<Capture> captures;
  for (const ClockId place : clocks) {
    Capture capture = run_under_clock(reference, entry, place);
    if (!capture.failure) captures.push_back(std::move(capture));
  }
  return captures;
}

}  // namespace assay
