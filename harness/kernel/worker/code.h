// A reference or a solution, as a worker calls it. What goes wrong is thrown as a CallFailure.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "kernel/worker/tensors.h"

namespace assay::kernel {

// They last until the call's outputs have been fetched.
struct CallTensors {
  Device* device = nullptr;
  std::span<const DLTensor> inputs;
  std::span<OutputTensor> outputs;
};

class Code {
 public:
  virtual ~Code() = default;

  // `sample` is the workload's description, if it has one.
  virtual void load(const std::string& path, std::string_view sample) = 0;

  // Fills the pools, if the inputs are its own to make.
  virtual void draw(const Draw& /*how*/, std::span<const DLTensor> /*pools*/) {}

  // Not timed, so it comes before the inputs have the call's values.
  virtual void prepare(const CallTensors& tensors) = 0;
  virtual void run() = 0;

  // In place of run(). `results` are the places in the shared memory.
  virtual void widen(const Widening& /*how*/, std::span<char* const> /*results*/) {}

  virtual bool launches_slowly() const { return false; }

  // Whether its first call on this workload did no more than call the operator that it stands for.
  virtual bool calls_reference() const { return false; }

  // Once the device is idle.
  virtual void check_call() const {}
  // Of the guard bands around memory that it was lent.
  virtual void audit() const {}
  // Before the tensors of a workload go away.
  virtual void release() {}
};

// A shared library that defines assay_kernel.
std::unique_ptr<Code> compiled_code();

}  // namespace assay::kernel
