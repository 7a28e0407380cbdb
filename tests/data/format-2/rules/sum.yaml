run: >-
  awk -v b=$BACKWARDS 'BEGIN { for (k = 1; k <= 5000; k++) s += 1 / (b ? 5001 - k : k); printf "%.17g\n", s }'
current: {policy: rounding, why: the sum is reordered}
