name: softmax
op_type: softmax
description: For each row, out = exp(x) / sum(exp(x))
axes:
  rows: {type: var}
  width: {type: var}
inputs:
  # exp overflows from 89, so a solution has to subtract the row's maximum.
  x: {shape: [rows, width], dtype: float32, range: [80, 100]}
outputs:
  out: {shape: [rows, width], dtype: float32}
# Relative only, since most of the values are tiny.
tolerance: {abs: 0, rel: 2e-5}
