name: gemm
op_type: gemm
description: The matrix product c = a b
axes:
  m: {type: var}
  n: {type: var}
  k: {type: var}
inputs:
  a: {shape: [m, k], dtype: float32, scales: [1e-6, 1, 1e6]}
  b: {shape: [k, n], dtype: float32}
outputs:
  c: {shape: [m, n], dtype: float32}
# Allows a float32 sum in any order, but not operands that were rounded to tf32 or float16.
tolerance: {abs: 2e-4, rel: 2e-5}
flops: 2 * m * n * k
