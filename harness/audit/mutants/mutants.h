// Small faults to plant in a C, C++ or CUDA file: another operator, another constant, a loop that
// stops one short, a statement left out. Comments, strings and preprocessor lines are never
// touched.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace assay {

struct Mutant {
  // The id is made from the file's name, the function and the code of the line, so it outlasts
  // edits elsewhere. Ids are as good as random, which makes the lowest of them an even sample.
  std::string id;
  std::string file;
  int line = 0;
  std::string change;  // for people: "`a + b` becomes `a - b`"
  Span span;           // the bytes of the source that `replacement` replaces
  std::string replacement;
};

// Whether the name ends as that of a C, C++ or CUDA file does.
bool can_be_mutated(std::string_view file_name);

// All the mutants of one file, from the top.
std::vector<Mutant> find_mutants(const std::string& file, std::string_view source);

// The source with the fault planted. All lines keep their numbers.
std::string with_mutant(std::string_view source, const Mutant& mutant);

}  // namespace assay
