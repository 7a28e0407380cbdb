build: $CXX $CXXFLAGS srad_v2.cpp -o srad_v2
modes:
  check:
    # Without OUTPUT the program prints only its time, and any answer would agree.
    run: OUTPUT=1 ./srad_v2 64 4
    expect: {min_numbers: 4096}
  bench:
    purpose: performance
    run: ./srad_v2 320 125
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
# Room for a few units in the last place of a float, should a new toolchain round differently.
baseline: {policy: tolerance, rel: 1e-6}
audit: {mutate: [srad_v2.cpp]}
