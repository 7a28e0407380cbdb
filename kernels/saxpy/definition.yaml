name: saxpy
op_type: elementwise
description: out = a * x + y
axes:
  n: {type: var}
inputs:
  a: {shape: null, dtype: float32}
  x: {shape: [n], dtype: float32, scales: [1e-3, 1, 1e3]}
  y: {shape: [n], dtype: float32}
outputs:
  out: {shape: [n], dtype: float32}
# Allows the product to be rounded or fused.
tolerance: {abs: 1e-6, rel: 1e-5}
