build: $CXX $CXXFLAGS btree.cpp -o btree
modes:
  check:
    run: ./btree 3001 1009 120
  bench:
    purpose: performance
    run: ./btree 30000 22000 10000
# The value under "Total time:" has a line to itself.
timer: {match: '^([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^Tree transformation took ([\d.]+) ms$'
    why: wall-clock time
  - drop: '^Total time:$'
    following: 1
    why: wall-clock time, printed on the next line
audit: {mutate: [btree.cpp]}
