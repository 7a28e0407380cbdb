build: $CXX $CXXFLAGS pathfinder.cpp -o pathfinder
modes:
  check:
    # At this width, cheapest paths run along both edges of the wall.
    run: ./pathfinder 37 619 13
  bench:
    purpose: performance
    run: ./pathfinder 4000 16000 13
timer: {match: '^timer: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^timer: ([\d.]+) ms$'
    why: wall-clock time
audit: {mutate: [pathfinder.cpp]}
