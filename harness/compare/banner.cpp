#include "compare/banner.h"

#include <algorithm>

#include "compare/steps/pattern.h"

namespace assay {

std::vector<Span> results_in_banner(std::string_view line) {
  // A flag keeps its value, as in -DN=4. Elsewhere an equals sign only parts two words.
  static const Pattern any_word(R"([^\w\s=]*-[A-Za-z]\S*|[^\s=]+)");
  static const Pattern flag(R"(^\W*-[A-Za-z])");
  static const Pattern number(R"((?i)^[(\['"]?[-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?\W*$)");
  // No version has so many decimals. Eight of them may be a date, as in 2023.20230320.
  static const Pattern too_fine(R"((?:^|[^\d.])\d+\.(?:\d{4,7}|\d{9,}|\d+[eE][-+]\d+)[,;)\]'"]*$)");
  static const Pattern announces_version(
      R"((?i)\b(?:ver|version|release|compiler|gcc|gnu|gfortran|clang|flang|llvm|nvcc?|cuda|intel|)"
      R"(icp?[cx]|ifort|ifx|msvc|cray|pgi|_?openmp)\b|^v\.$|\+\+)");
  static const Pattern dotted_version(R"(\d\.\d+\.\d)");
  static const Pattern version_or_date(
      R"(^[(\[]?(?:(?:[1-9]\d?|20\d\d)(?:\.\d\d?)?|[1-9]\d\d\.\d\d|20\d{4}(?:\d\d)?)\W*$)");

  std::vector<Span> results;
  bool number_is_announced = false;  // by the word before: "clang", or a flag such as -j
  bool follows_version = false;
  for (const Span& span : any_word.captures(line)) {
    const std::string_view word = span.of(line);
    if (word == ":" || (follows_version && lower_case(word) == "build")) continue;
    if (flag.matches(word)) {
      number_is_announced = is_letter(word.back());
      follows_version = false;
      continue;
    }
    const bool is_number = number.matches(word);
    const bool is_explained =
        number_is_announced || (follows_version && version_or_date.matches(word));
    const bool is_result = too_fine.matches(word) || (is_number && !is_explained);
    if (is_result) results.push_back(span);
    number_is_announced = announces_version.matches(word);
    follows_version = !is_result && (is_number || dotted_version.matches(word));
  }
  return results;
}

bool holds_result(std::string_view line, Span part) {
  return std::ranges::any_of(results_in_banner(line), [&](const Span& result) {
    return result.begin < part.end && part.begin < result.end;
  });
}

}  // namespace assay
