// A rule's `expect`: what must hold for each side alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

// The last number that the pattern's group captures must lie between the bounds.
struct ExpectedValue {
  std::string match;
  std::optional<double> below;
  std::optional<double> above;
};

// A shell reports a death by a signal as this much more than the signal's number.
inline constexpr int kSignalStatus = 128;
constexpr bool is_signal_status(int status) {
  return status > kSignalStatus && status < kSignalStatus + 32;
}

struct ExpectedExit {
  int status = 0;
  bool by_signal = false;  // the status stands for a signal

  bool operator==(const ExpectedExit&) const = default;
};

// For a status as a shell reports it.
constexpr ExpectedExit exit_of_status(int status) { return {status, is_signal_status(status)}; }

struct Expectations {
  std::vector<ExpectedExit> exits = {{}};  // any of them; never empty
  std::optional<int> skip;  // the status by which a test says that it cannot run here
  std::vector<std::string> match;
  std::vector<std::string> forbid;
  std::optional<uint64_t> min_numbers;
  bool allow_nan = false;
  std::vector<ExpectedValue> values;
  std::vector<std::string> vouched_nans;  // the outputs whose NaNs a golden file shows too
};

}  // namespace assay
