// The settings of a comparison, apart from its policy.
#pragma once

#include <vector>

#include "compare/host.h"
#include "compare/steps/normalizer.h"
#include "model/output.h"
#include "model/policy.h"

namespace assay {

// How one output is read.
struct Reading {
  Format format = Format::kText;
  std::vector<Step> steps;
  std::vector<PrivatePath> paths;   // of both sides
  std::optional<RecordType> dtype;  // without it, records are compared as bytes
  std::vector<std::string> names;   // the names by which an `in` may refer to the output
  const FieldHost* host = nullptr;
};

// What changes a comparison's speed, and never its result.
struct Tuning {
  size_t threads = 1;
  size_t block_bytes = kBlockBytes;

  // If two outputs have the same bytes, count all their tokens rather than stop at the first. The
  // count matters when another output of the mode differs.
  bool count_all_tokens = false;
};

}  // namespace assay
