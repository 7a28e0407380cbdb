build: $CXX $CXXFLAGS heartwall.cpp -o heartwall
modes:
  check:
    run: ./heartwall 75 11 37
  bench:
    purpose: performance
    run: ./heartwall 128 33 320
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
audit: {mutate: [heartwall.cpp]}
