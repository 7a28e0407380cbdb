// What a kernel computes on, with its sizes still open: FlashInfer-Bench's Definition.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/definition/dtype.h"

namespace assay::kernel {

constexpr size_t kMostTensors = 32;  // inputs, and outputs
constexpr size_t kMostDimensions = 8;
constexpr int64_t kLongestAxis = int64_t{1} << 40;

// |actual - expected| <= abs + rel * |expected|, for floats. Other types must be equal.
struct TensorTolerance {
  double abs = 1e-2;
  double rel = 1e-2;
};

struct Axis {
  std::string name;
  std::optional<int64_t> value;  // none: each workload gives it
};

struct Parameter {
  std::string name;
  Dtype dtype = Dtype::kFloat32;
  bool scalar = false;
  std::vector<Axis> shape;
  std::optional<Range> range;  // of an input's random values
  bool fixed = false;          // an input whose values from a file must stay as they are
};

struct Definition {
  std::string name;
  std::vector<Axis> axes;
  std::vector<Parameter> inputs;  // in argument order
  std::vector<Parameter> outputs;
  TensorTolerance tolerance;
};

}  // namespace assay::kernel
