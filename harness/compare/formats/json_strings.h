// `mask`, `rename` and `remove` inside the strings of a JSON document.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compare/fields/field_reader.h"
#include "compare/options.h"
#include "compare/steps/step_filter.h"

namespace assay {

class JsonStringSteps {
 public:
  explicit JsonStringSteps(const Reading& reading);

  // Whether a step would work on that field, which `drop_field` may hide.
  bool apply_to(const Field& field) const;

  // Applies the steps to a string in quotes, and returns a stored line in quotes. Each line of the
  // string is edited by itself, and `rename` goes on counting from one call to the next.
  std::string edited(std::string_view quoted);

  void report(StepOutcomes& outcomes) const;

 private:
  const Reading& reading_;
  std::vector<std::pair<size_t, StepFilter>> filters_;  // each with its place among the steps
};

}  // namespace assay
