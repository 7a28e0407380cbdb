// The fake clocks under which a program is run. Each differs from another in one respect, so
// whatever changes in the output has one cause.
//
// This folder is the experiment that tells noise from results without reading labels. Start here.
// clock_runs makes the runs, experiment pairs their lines, and response classifies each number.
// dates and identity find the dates, host names and process ids that have no known shape.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

namespace assay {

// A clock that advances only when it is read. inject/clock puts it in place of the real one.
struct FakeClock {
  int64_t start = 0;  // seconds since 1970
  int64_t tick = 0;   // nanoseconds for each reading
  int rhythm = 0;     // chooses which readings take longer than others
};

// Every field of the two dates differs. Both are past, so that no deadline lies ahead of the real
// clock, and both lie between 2^30 and 2^31, so that a double rounds them alike.
inline constexpr int64_t kBaseDate = 1'233'723'967;   // Wed 2009-02-04 05:06:07 UTC
inline constexpr int64_t kOtherDate = 1'508'614'729;  // Sat 2017-10-21 19:38:49 UTC

// Indices into kClocks, which is in the order of running.
enum ClockId : size_t {
  kBaseClock,
  kBaseAgain,
  kOtherDay,
  kFineTick,
  kLongTick,
  kLongestTick,
  kOtherRhythm
};

// The longest tick moves even a timer that prints whole seconds, and the finest moves even a rate
// that has only two decimals.
inline constexpr std::array<FakeClock, 7> kClocks = {{
    {kBaseDate, 2'300'096},
    {kBaseDate, 2'300'096},
    {kOtherDate, 2'300'096},
    {kBaseDate, 110'144},
    {kBaseDate, 61'000'384},
    {kBaseDate, 3'100'000'192},
    {kBaseDate, 61'000'384, 1},
}};

inline constexpr std::array kClocksByTick = {kFineTick, kBaseClock, kLongTick, kLongestTick};

// The host's name in one more run under the base clock. It resolves everywhere, as MPI needs.
inline constexpr const char* kOtherHost = "localhost";

// Something for each clock, or nothing where the program did not yield it.
template <typename T>
using ByClock = std::array<std::optional<T>, kClocks.size()>;

// A trial is three runs that show the effect of one change, to the date or to the host's name. What
// differs between its two base runs moves by itself, so the change does not explain it.
enum TrialRun : size_t { kTrialBase, kTrialChanged, kTrialBaseAgain };

// The ids of all the processes of each TrialRun, in the trial of the host's name.
using ProcessIds = std::array<std::set<std::string>, 3>;

}  // namespace assay
