build: $CXX $CXXFLAGS srad_v1.cpp -o srad_v1
modes:
  check:
    run: ./srad_v1 45 61 4
  bench:
    purpose: performance
    run: ./srad_v1 300 340 125
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
audit:
  mutate: [srad_v1.cpp]
  accept:
    - {id: m04f891d6d6, why: 'negates a sum that is only ever squared, so it computes the same'}
