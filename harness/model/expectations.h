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

struct Expectations {
  int exit = 0;
  std::vector<std::string> match;
  std::vector<std::string> forbid;
  std::optional<uint64_t> min_numbers;
  bool allow_nan = false;
  bool by_signal = false;  // `exit` stands for a signal
  std::vector<ExpectedValue> values;
  std::vector<std::string> vouched_nans;  // the outputs whose NaNs a golden file shows too
};

}  // namespace assay
