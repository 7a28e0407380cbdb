// Short ways to compare two strings.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compare/compare.h"

namespace assay::testing {

// Like a pipe, it has no size and can be read only once.
class PipeSource : public ByteSource {
 public:
  explicit PipeSource(std::string text) : text_(std::move(text)) {}

  size_t read(std::span<char> into) override { return text_.read(into); }

 private:
  StringSource text_;
};

inline Policy tolerance(double abs, double rel = 0) {
  return {.kind = PolicyKind::kTolerance, .bounds = {abs, rel}};
}

inline Findings findings_of(const std::string& expected, const std::string& actual,
                            const Policy& policy = {}, const Reading& reading = {},
                            const Tuning& tuning = {}) {
  StringSource left(expected);
  StringSource right(actual);
  return compare_output("stdout", left, right, reading, policy, tuning);
}

inline Comparison compared(const std::string& expected, const std::string& actual,
                           const Policy& policy = {}, const Reading& reading = {},
                           const Tuning& tuning = {}) {
  return conclude({findings_of(expected, actual, policy, reading, tuning)}, policy);
}

template <class Element>
std::string packed(const std::vector<Element>& elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

inline Policy with_fields(std::vector<FieldBounds> fields) {
  return {.kind = PolicyKind::kTolerance, .fields = std::move(fields)};
}

// The message with which comparing the output with itself is refused.
inline std::string refusal_of(const std::string& output, const Reading& reading) {
  try {
    compared(output, output, {}, reading);
  } catch (const BadOutput& bad) {
    return bad.what();
  }
  return "none";
}

inline Reading dropping(const std::string& pattern) { return {.steps = {{.pattern = pattern}}}; }

}  // namespace assay::testing
