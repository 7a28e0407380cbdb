build: $CXX $CXXFLAGS gaussian.cpp -o gaussian
modes:
  check:
    run: ./gaussian 43 solution.txt
    outputs: [stdout, solution.txt]
  bench:
    purpose: performance
    run: ./gaussian 780 solution.txt
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
audit: {mutate: [gaussian.cpp]}
