// A signature is one short line that is equal for results that failed in the same way. Those of
// failed builds and runs need their logs, and come from judge/signature/.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/report.h"

namespace assay {

inline constexpr size_t kLongestSignature = 200;
inline constexpr std::string_view kCompilerCrash = "compiler crash";  // how its signature starts

// Printable, with single blanks, and cut to that many bytes with a checksum of the whole.
std::string as_signature(std::string_view text, size_t longest = kLongestSignature);

// "numbers differ in 'stdout'; the text differs in 'log'".
std::string mismatch_signature(const Comparison& comparison);

// For each of these comparisons with a baseline. A replaced number counts only if two share it.
std::vector<std::string> drift_signatures(const std::vector<const Comparison*>& comparisons);
void settle_drift_signatures(std::vector<Result>& results);

// Nothing unless it failed, could not be judged, drifted or is a known failure.
std::optional<std::string> signature_of(const Result& result);

// Whether `words` stand in the signature, and are no part of longer ones there.
bool holds_words(std::string_view signature, std::string_view words);

}  // namespace assay
