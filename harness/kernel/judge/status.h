// The status of a solution on a workload, by FlashInfer-Bench's names.
#pragma once

#include "base/names.h"

namespace assay::kernel {

enum class Status {
  kPassed,
  kIncorrectNumerical,
  kIncorrectShape,
  kIncorrectDtype,
  kRuntimeError,
  kCompileError,
  kTimeout,
};

constexpr auto names_of(Status) {
  return names("PASSED", "INCORRECT_NUMERICAL", "INCORRECT_SHAPE", "INCORRECT_DTYPE",
               "RUNTIME_ERROR", "COMPILE_ERROR", "TIMEOUT");
}

}  // namespace assay::kernel
