// Keeps the figures of the worst fields that differ, in constant memory, and counts the others.
#pragma once

#include <string>
#include <vector>

#include "compare/numbers/tally.h"
#include "model/comparison.h"

namespace assay {

class FieldList {
 public:
  void add(FieldFigures figures, Severity severity);
  void merge(const FieldList& other, const std::string& output);

  // Sets `fields` and `fields_left_out`.
  void show_in(Comparison& comparison);

 private:
  void keep_worst();

  std::vector<std::pair<Severity, FieldFigures>> fields_;
  uint64_t left_out_ = 0;
};

}  // namespace assay
