name: rmsnorm
op_type: rmsnorm
description: For each row, out = x / sqrt(mean(x * x) + epsilon) * weight
axes:
  rows: {type: var}
  width: {type: var}
inputs:
  # epsilon matters only beside small values, and large ones overflow a sum in float16.
  x: {shape: [rows, width], dtype: float32, scales: [1e-3, 1, 1e3]}
  weight: {shape: [width], dtype: float32}
  epsilon: {shape: null, dtype: float32}
outputs:
  out: {shape: [rows, width], dtype: float32}
# Allows a float32 sum in any order, and an approximate square root.
tolerance: {abs: 1e-7, rel: 2e-5}
