// A rule's `expect`: what must hold for each side alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

// One entry of `values`. The last number that the pattern's group captures must lie between the
// bounds.
struct ExpectedValue {
  std::string match;
  std::optional<double> below;
  std::optional<double> above;
};

// A shell reports a death by signal N as the status 128 + N.
inline constexpr int kSignalStatus = 128;
constexpr bool is_signal_status(int status) {
  return status > kSignalStatus && status < kSignalStatus + 32;
}

struct ExpectedExit {
  int status = 0;
  bool by_signal = false;  // the status stands for a signal

  bool operator==(const ExpectedExit&) const = default;
};

// Reads a status as a shell reports it, so 134 stands for SIGABRT.
constexpr ExpectedExit exit_of_status(int status) { return {status, is_signal_status(status)}; }

struct ExpectSpec {
  std::vector<ExpectedExit> exits = {{}};  // any one of them will do; never empty
  std::optional<int> skip;              // the status by which a test says that it cannot run here
  std::vector<std::string> match;       // each pattern must match some line
  std::vector<std::string> forbid;      // no line may match any of these
  std::optional<uint64_t> min_numbers;  // the fewest numbers that the steps must leave
  bool allow_nan = false;
  std::vector<ExpectedValue> values;
  // The outputs that may hold NaNs because their golden file does.
  std::vector<std::string> golden_nans;
};

}  // namespace assay
