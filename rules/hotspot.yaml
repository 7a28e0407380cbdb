build: $CXX $CXXFLAGS hotspot.cpp -o hotspot
modes:
  check:
    # Without OUTPUT the program prints only its time, and any answer would agree.
    run: OUTPUT=1 ./hotspot 64 2
    expect: {min_numbers: 4096}
  bench:
    purpose: performance
    run: ./hotspot 512 125
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
# Room for a few units in the last place of a float, should a new toolchain round differently.
baseline: {policy: tolerance, rel: 1e-6}
audit: {mutate: [hotspot.cpp]}
