// What a kernel computes on, with its sizes still open: FlashInfer-Bench's Definition.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/dtype.h"

namespace assay::kernel {

constexpr size_t kMostTensors = 32;  // this many inputs, and as many outputs
constexpr size_t kMostDimensions = 8;
constexpr int64_t kLongestAxis = int64_t{1} << 40;

// |actual - expected| <= abs + rel * |expected|, for floats. Other types must be equal.
struct TensorTolerance {
  double abs = 1e-2;
  double rel = 1e-2;
  double matched = 1;  // the share of an output's elements that must be within the bounds
};

struct Axis {
  std::string name;
  std::optional<int64_t> value;  // none: each workload gives it
};

// An input or an output, as the definition declares it.
struct Parameter {
  std::string name;
  Dtype dtype = Dtype::kFloat32;
  bool scalar = false;  // `shape: null`
  std::vector<Axis> shape;
  std::optional<Range> range;    // an input's random values are uniform in this
  bool fixed = false;            // an input whose values from a file must stay as they are
  std::vector<double> scales;    // an input's values are also tried times each of these
  bool mutated = false;          // an input that may be written, and is then compared
  bool may_be_left_out = false;  // an output that a solution need not write
};

// The definition's key `build`, which holds for the reference and the solutions alike.
struct KernelBuild {
  std::vector<std::string> libs;
  std::vector<std::string> include;  // absolute, once the kernel is loaded
  std::vector<std::string> cpp_flags;
  std::vector<std::string> cuda_flags;
  std::string arch;  // "sm_90a"; empty for the GPU's own
};

// Where a kernel comes from: a definition file, a KernelBench problem, or an ATen operator. The
// last two have no axes and parameters. Their workloads are found by running them (torch/survey.h).
enum class Form { kDefinition, kProblem, kOperator };
constexpr auto names_of(Form) { return names("definition", "problem", "operator"); }

struct Definition {
  std::string name;
  std::vector<Axis> axes;
  std::vector<Parameter> inputs;  // in argument order
  std::vector<Parameter> outputs;
  std::optional<TensorTolerance> tolerance;  // none: assay measures one
  Form form = Form::kDefinition;
  std::string op_type;
  KernelBuild build;
  std::string flops;      // an expression in the axes, or empty
  std::string reference;  // Python, or empty
  std::string unjudged;   // why no solution can be judged; empty if they can
};

}  // namespace assay::kernel
