build: $CXX $CXXFLAGS bfs.cpp -o bfs
modes:
  check:
    run: ./bfs 2003 5
  bench:
    purpose: performance
    run: ./bfs 100000 30
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
audit: {mutate: [bfs.cpp]}
