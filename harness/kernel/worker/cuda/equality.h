// Compares device memory where it lies, which for a large input is far quicker than fetching it.
#pragma once

#include <cuda.h>

#include <cstdint>

namespace assay::kernel {

// `flag` is a byte of device memory that it may overwrite. It also returns false if the driver
// cannot compile the kernel.
bool equal_on_device(CUdeviceptr one, CUdeviceptr other, uint64_t bytes, CUdeviceptr flag,
                     CUstream stream);

}  // namespace assay::kernel
