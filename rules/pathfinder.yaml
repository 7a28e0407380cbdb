build: $CXX $CXXFLAGS pathfinder.cpp -o pathfinder
modes:
  check:
    run: ./pathfinder 37 601 13
  bench:
    purpose: performance
    run: ./pathfinder 4000 16000 13
timer: {match: '^timer: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^timer: ([\d.]+) ms$'
    why: wall-clock time
audit: {mutate: [pathfinder.cpp]}
