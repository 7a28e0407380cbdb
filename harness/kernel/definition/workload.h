// One case of a definition: every size is known, and so is where each input's values come from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/dtype.h"
#include "base/error.h"

namespace assay::kernel {

constexpr uint64_t kMostWorkloadBytes = 16'000'000'000;

using Shape = std::vector<int64_t>;

// The size of a tensor of that shape, or nothing if it is over `limit` or overflows.
std::optional<uint64_t> bytes_within(const Shape& shape, uint64_t element_size, uint64_t limit);

// "[2, 3]".
std::string shape_text(const Shape& shape);

// The name, type and shape of a dense, row-major tensor. It holds no data.
struct Tensor {
  std::string name;
  Dtype dtype = Dtype::kFloat32;
  Shape shape;
  bool may_be_left_out = false;

  uint64_t elements() const;
  // An element of a complex type or of float4 holds two values.
  uint64_t values() const { return elements() * lanes_of(dtype); }
  uint64_t bytes() const { return elements() * size_of(dtype); }

  // "out[1, 2]".
  std::string element_name(uint64_t index) const;
};

// Where an input's values come from. kDrawn inputs are made in each worker, by the get_inputs() of
// a KernelBench problem.
enum class Origin { kRandom, kScalar, kSafetensors, kDrawn };

constexpr auto names_of(Origin) { return names("random", "scalar", "safetensors", "drawn"); }

struct WorkloadInput {
  Tensor tensor;
  bool on_host = false;  // even when the kernel runs on a GPU
  Origin origin = Origin::kRandom;

  std::optional<Range> range;  // kRandom
  uint64_t bits = 0;           // kScalar: the element, in the low bytes
  std::string path;            // kSafetensors, as are the rest
  std::string key;
  uint64_t file_offset = 0;  // known once the file has been read
  bool fixed = false;

  std::vector<double> scales;
  bool mutated = false;
  bool always_gets_hard_trials = false;  // even if it has a range, or is not random

  // Whether its values differ from one timed call to the next.
  bool varies() const;
};

struct Workload {
  std::string uuid;
  std::string axes;  // "rows=8 width=4096": the variable ones
  std::vector<WorkloadInput> inputs;
  std::vector<Tensor> outputs;
  std::string json;  // as the user gave it, for Traces
  Location where;
  double flops = 0;                   // 0 if the definition does not say
  std::optional<std::string> absent;  // a tensor file that it needs and a data set lacks
  // A problem or an operator has no definition, so this JSON tells the worker how to make the call.
  std::string sample;
  size_t unit = 0;  // the index of its problem or operator; see torch/units.h

  // What is compared: the outputs, and then the mutated inputs.
  std::vector<Tensor> results() const;

  // The least that a kernel has to move: each input and each result once.
  uint64_t bytes() const;
  uint64_t result_bytes() const;

  // "w1 (n=1000)".
  std::string label() const;
};

}  // namespace assay::kernel
