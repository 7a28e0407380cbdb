// What must hold for two outputs of any format that has fields.
#pragma once

#include "compare/compare.h"
#include "compare/survey.h"
#include "fuzz/target.h"

namespace assay::fuzz {

inline Comparison compare_as(std::string_view expected, std::string_view actual,
                             const Reading& reading, const Policy& policy,
                             size_t block_bytes = kBlockBytes) {
  StringSource left{std::string(expected)};
  StringSource right{std::string(actual)};
  return conclude({compare_output("out", left, right, reading, policy, {1, block_bytes})}, policy);
}

// Returns the comparison under `normalized`.
inline Comparison check_fields(std::string_view expected, std::string_view actual,
                               const Reading& reading) {
  const Policy tolerance = {.kind = PolicyKind::kTolerance,
                            .bounds = {0.1, 1e-3},
                            .fields = {{.name = "[a1]*", .scaled = 0.1, .any_sign = true}}};
  const Comparison exact = compare_as(expected, actual, reading, {PolicyKind::kExact});
  require(exact.agree == (expected == actual), "exact means the same bytes");
  Comparison plain = compare_as(expected, actual, reading, {});
  require(plain.agree == compare_as(actual, expected, reading, {}).agree, "agreement is mutual");
  const Comparison loose = compare_as(expected, actual, reading, tolerance, 24);
  require(loose.agree || !plain.agree, "a tolerance refuses nothing that normalized accepts");
  require(loose.agree || loose.first, "a disagreement shows where");
  StringSource surveyed{std::string(actual)};
  survey_output(surveyed, reading, 10);
  return plain;
}

// The first byte picks the type of the elements, and two files follow.
inline void check_records(std::string_view bytes, Format format) {
  if (bytes.empty()) return;
  const size_t type = static_cast<unsigned char>(bytes[0]) % names_of(RecordType()).size();
  bytes.remove_prefix(1);
  const std::string_view expected = take_file(bytes);
  check_fields(expected, bytes, {.format = format, .dtype = static_cast<RecordType>(type)});
}

}  // namespace assay::fuzz
