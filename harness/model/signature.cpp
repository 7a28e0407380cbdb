#include "model/signature.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "base/encoding.h"
#include "base/text.h"

namespace assay {
namespace {

std::string_view kind_of_difference(Difference difference, const NumberFigures& numbers) {
  switch (difference) {
    case Difference::kNone:
    case Difference::kNonSemantic:
      return "the bytes differ";
    case Difference::kSpacing:
      return "the spacing differs";
    case Difference::kNumeric:
      if (numbers.non_finite == 0) return "numbers differ";
      // So that a pin for one NaN does not cover a wrong number beside it.
      return numbers.failing > numbers.non_finite ? "wrong numbers, and a NaN or an infinity"
                                                  : "a NaN or an infinity";
    case Difference::kText:
      if (numbers.non_finite > 0 && numbers.failing > numbers.non_finite)
        return "other text, wrong numbers, and a NaN or an infinity";
      if (numbers.non_finite > 0) return "other text, and a NaN or an infinity";
      return numbers.failing > 0 ? "text and numbers differ" : "the text differs";
    case Difference::kStructure:
      break;
  }
  return "the structure differs";
}

std::string signature_of_replacement(const Replacement& replacement) {
  constexpr size_t kEach = 90;
  return fmt::format("'{}' became '{}'", as_signature(replacement.before, kEach),
                     as_signature(replacement.after, kEach));
}

std::string lone_drift_signature(const Comparison& comparison) {
  if (comparison.replacement && !comparison.replacement->is_number)
    return signature_of_replacement(*comparison.replacement);
  const NumberFigures& numbers = comparison.numbers;
  const double error = numbers.max_rel > 0 ? numbers.max_rel : numbers.max_abs;
  std::string kind(kind_of_difference(comparison.difference, numbers));
  if (!std::isnormal(error) || numbers.non_finite > 0 || comparison.difference > Difference::kText)
    return kind;
  // From 1 to 1.001 is a hair less than 1e-3 in binary.
  return fmt::format("{} by the order of 1e{}{}{}",
                     comparison.difference == Difference::kText ? "text and numbers differ" : kind,
                     static_cast<int>(std::floor(std::log10(error * 1.001))),
                     numbers.max_rel > 0 ? "" : " from zero",
                     numbers.integer_pairs == numbers.unequal ? ", all of them integers" : "");
}

bool has_drifted(const Result& result) {
  return result.verdict == Verdict::kBaselineDrift && result.evidence() && !result.is_too_slow;
}

}  // namespace

std::string as_signature(std::string_view text, size_t longest) {
  std::string line;
  for (const char c : printable(trim(text))) {
    if (!is_blank(c) || !line.ends_with(' ')) line += is_blank(c) ? ' ' : c;
  }
  if (line.size() <= longest) return line;
  // Long messages often differ only at their ends.
  const std::string cut = "… " + short_hash(line);
  return line.substr(0, character_start(line, longest - cut.size())) + cut;
}

std::string mismatch_signature(const Comparison& comparison) {
  std::vector<RejectedOutput> rejected = comparison.rejected;
  if (rejected.empty()) {
    rejected.push_back({comparison.first ? comparison.first->output : "", comparison.difference,
                        comparison.numbers});
  }
  std::vector<std::string> parts;
  parts.reserve(rejected.size());
  for (const auto& [output, difference, numbers, are_too_many] : rejected) {
    parts.push_back(fmt::format("{}{}{}", kind_of_difference(difference, numbers),
                                output.empty() ? "" : " in '" + output + "'",
                                are_too_many ? ", beyond max_differing" : ""));
  }
  return as_signature(join(parts, "; "));
}

std::vector<std::string> drift_signatures(const std::vector<const Comparison*>& comparisons) {
  std::map<Replacement, size_t> counts;
  for (const Comparison* comparison : comparisons) {
    if (comparison->replacement) ++counts[*comparison->replacement];
  }
  std::vector<std::string> signatures;
  signatures.reserve(comparisons.size());
  for (const Comparison* comparison : comparisons) {
    const auto& replacement = comparison->replacement;
    signatures.push_back(replacement && counts[*replacement] > 1
                             ? signature_of_replacement(*replacement)
                             : lone_drift_signature(*comparison));
  }
  return signatures;
}

void settle_drift_signatures(std::vector<Result>& results) {
  // The candidates of one mode share the reference's drift, which must not count twice.
  std::map<std::tuple<std::string, std::string, std::string>, size_t> places;
  std::vector<const Comparison*> comparisons;
  std::vector<std::pair<Result*, size_t>> drifted;
  for (Result& result : results) {
    if (!has_drifted(result)) continue;
    const Comparison* const evidence = result.evidence();
    const bool is_own = result.candidate_baseline && evidence == &*result.candidate_baseline;
    const auto [place, is_new] = places.try_emplace(
        {result.benchmark, result.mode, is_own ? result.candidate.value_or("") : ""},
        comparisons.size());
    if (is_new) comparisons.push_back(evidence);
    drifted.emplace_back(&result, place->second);
  }
  const std::vector<std::string> signatures = drift_signatures(comparisons);
  for (const auto& [result, place] : drifted) result->signature = signatures[place];
}

std::optional<std::string> signature_of(const Result& result) {
  const Verdict verdict = result.verdict;
  if (result.status == kStatusOk && verdict != Verdict::kBaselineDrift &&
      verdict != Verdict::kKnownFailure)
    return std::nullopt;
  if (!result.signature.empty()) return as_signature(result.signature);
  if (has_drifted(result)) return lone_drift_signature(*result.evidence());
  if (result.current && result.evidence() == &*result.current)
    return mismatch_signature(*result.current);
  const std::string word(verdict_word(verdict, result.status, result.is_too_slow));
  const Warning* const doubt = open_doubt(result.warnings);
  if (verdict != Verdict::kUnproven || !doubt) return word;
  return fmt::format("{}: {}", word, name_of(doubt->kind));
}

bool holds_words(std::string_view signature, std::string_view words) {
  const auto joins_at = [&](size_t at) {
    return at > 0 && at < signature.size() && is_name_character(signature[at - 1]) &&
           is_name_character(signature[at]);
  };
  for (size_t at = 0; (at = signature.find(words, at)) != signature.npos; ++at) {
    if (!joins_at(at) && !joins_at(at + words.size())) return true;
  }
  return false;
}

}  // namespace assay
