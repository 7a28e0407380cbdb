name: rmsnorm
op_type: rmsnorm
description: For each row, out = x / sqrt(mean(x * x) + epsilon) * weight
axes:
  rows: {type: var}
  width: {type: var}
inputs:
  x: {shape: [rows, width], dtype: float32}
  weight: {shape: [width], dtype: float32}
  epsilon: {shape: null, dtype: float32}
outputs:
  out: {shape: [rows, width], dtype: float32}
# Allows a float32 sum in any order, and an approximate square root.
tolerance: {abs: 1e-7, rel: 2e-5}
