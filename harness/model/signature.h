// A signature is one short line that is equal for results that failed in the same way, such as
// "numbers differ in 'stdout'". Reports group failures by it, and pins match it. The signatures of
// failed builds and runs are read from their logs, in judge/signature/.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/report.h"

namespace assay {

inline constexpr size_t kLongestSignature = 200;
// A crash's signature starts so.
inline constexpr std::string_view kCompilerCrash = "compiler crash";

// Makes the text printable, with single blanks. A text of more than `longest` bytes is cut, and
// ends in a checksum of the whole.
std::string as_signature(std::string_view text, size_t longest = kLongestSignature);

// Such as "numbers differ in 'stdout'; the text differs in 'log'".
std::string mismatch_signature(const Comparison& comparison);

// One signature for each of these comparisons with a baseline. A number that was replaced by
// another is named only if two or more comparisons have that same replacement.
std::vector<std::string> drift_signatures(const std::vector<const Comparison*>& comparisons);
// Gives each result that drifted its signature, by drift_signatures() over the whole run.
void settle_drift_signatures(std::vector<Result>& results);

// Nothing unless the result failed, could not be judged, drifted or is a known failure.
std::optional<std::string> signature_of(const Result& result);

// Whether the signature holds `words` as whole words: "in fold" is not in "in fold_binary".
bool holds_words(std::string_view signature, std::string_view words);

}  // namespace assay
