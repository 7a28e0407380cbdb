// Applies a rule to the captured outputs of one side alone.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/open_scopes.h"
#include "model/capture.h"
#include "model/check_spec.h"

namespace assay {

// What a NaN in an output means. It fails the reference. In a candidate it is only compared, so
// that the result is a mismatch which shows where.
enum class Nan { kFails, kIsCompared };

// Why agreement would mean nothing.
struct HiddenOutput {
  enum class Cause { kOpenScope, kTooFewNumbers, kNothingCompared };
  Cause cause = Cause::kTooFewNumbers;
  std::string reason;
};

// What one run shows by itself, before it is compared with anything.
struct Inspection {
  std::optional<Failure> failure;
  Outputs outputs;       // those that the mode declares
  uint64_t numbers = 0;  // counted only as far as matters
  bool only_integers = true;
  OpenScopes scopes;
  std::vector<uint64_t> lines_touched;  // by each of the mode's steps
  std::vector<std::string> with_nans;   // outputs, as is `emptied`
  std::vector<std::string> emptied;
  std::map<std::string, std::string> overflows;  // by output, where its first is
};

// Fewer integers than this are often just the program's settings.
inline constexpr uint64_t kThinOutput = 10;

// The entry of `expect.exit` that the run's status matches, if any.
std::optional<ExpectedExit> matching_exit(const Capture& capture, const ExpectSpec& expect);

// Checks the run's status and the rule's `expect`, and then reads each output once under the steps.
// The result points into `spec`.
Inspection inspect(const Capture& capture, const CheckSpec& spec, Nan nan);

// Nothing if the steps leave enough of that side to compare.
std::optional<HiddenOutput> why_hidden(const Inspection& side, const CheckSpec& spec);

}  // namespace assay
