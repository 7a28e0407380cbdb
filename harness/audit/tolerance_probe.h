// Asks whether a tolerance would let a plainly wrong answer pass: zeros, or an error of 1%, in
// every number that its bounds apply to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compare/number_reader.h"

namespace assay {

class ToleranceProbe {
 public:
  explicit ToleranceProbe(Policy policy) : policy_(std::move(policy)) {}

  // Adds one output of the reference. Throws BadOutput if it is past a limit or not in its format.
  void add_output(ByteSource& source, const Reading& reading);

  // A clause such as "zeros would pass in every number that it applies to (12)". Nothing if the
  // tolerance would catch both wrong answers.
  std::optional<std::string> weakness() const;

 private:
  void add_number(const OutputNumber& number, const Allowance& allowance);
  // Whether both wrong answers would already be caught, so that further numbers change nothing.
  bool is_decided() const { return !zeros_pass_ && !percent_passes_; }

  Policy policy_;
  uint64_t numbers_ = 0;
  uint64_t bounded_ = 0;  // how many numbers other than zero are allowed some error
  bool zeros_pass_ = true;
  bool percent_passes_ = true;
};

}  // namespace assay
