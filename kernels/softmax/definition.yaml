name: softmax
op_type: softmax
description: For each row, out = exp(x) / sum(exp(x))
axes:
  rows: {type: var}
  width: {type: var}
inputs:
  # exp overflows from 89, so a solution has to subtract the row's maximum. Negative rows show
  # a maximum that starts from 0, and in flat ones every element counts in the sum.
  x: {shape: [rows, width], dtype: float32, range: [80, 100], scales: [-2, 1e-2, 1]}
outputs:
  out: {shape: [rows, width], dtype: float32}
# Relative only, since most of the values are tiny.
tolerance: {abs: 0, rel: 2e-5}
