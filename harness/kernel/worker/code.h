// A reference or a solution, as a worker calls it. What goes wrong is thrown as a CallFailure.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "kernel/worker/tensors.h"

namespace assay::kernel {

// The tensors of one call. They last until the call's outputs have been fetched.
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

  // Fills the pools of inputs that the code makes itself, as a KernelBench problem does.
  virtual void draw(const Draw& /*how*/, std::span<const DLTensor> /*pools*/) {}

  // This is not timed, so it is called before the inputs have the call's values.
  virtual void prepare(const CallTensors& tensors) = 0;
  virtual void run() = 0;

  // Called in place of run(); see Widening. `results` are the places in the shared memory.
  virtual void widen(const Widening& /*how*/, std::span<char* const> /*results*/) {}

  // Whether the host needs a head start to keep a GPU busy, as Python does.
  virtual bool launches_slowly() const { return false; }

  // Whether its first call on this workload did no more than call the operator that it stands for.
  virtual bool calls_reference() const { return false; }

  // Throws if the call has failed. It is called once the device is idle.
  virtual void check_call() const {}
  // Checks the guard bands around any scratch memory that the code was lent.
  virtual void check_memory() const {}
  // Called before the tensors of a workload go away.
  virtual void release() {}
};

// A shared library that defines assay_kernel.
std::unique_ptr<Code> compiled_code();

}  // namespace assay::kernel
