build: $CXX $CXXFLAGS heartwall.cpp -o heartwall
modes:
  check:
    # The wall touches the edge of the frame and sometimes outruns the search, so that matches fall
    # on the border of the window too.
    run: ./heartwall 75 11 20 101
  bench:
    purpose: performance
    run: ./heartwall 96 17 6 720
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
audit: {mutate: [heartwall.cpp]}
