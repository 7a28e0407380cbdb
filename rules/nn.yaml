# The check mode has a crowded map, so that places often tie.
prepare: |
  awk -v count=601 -v extent=50 -v seed=1 -f points.awk > "$ASSAY_INPUTS/check-places.txt"
  awk -v count=333 -v extent=50 -v seed=2 -f points.awk > "$ASSAY_INPUTS/check-queries.txt"
  awk -v count=10000 -v extent=2000 -v seed=3 -f points.awk > "$ASSAY_INPUTS/bench-places.txt"
  awk -v count=8000 -v extent=2000 -v seed=4 -f points.awk > "$ASSAY_INPUTS/bench-queries.txt"
build: $CXX $CXXFLAGS nn.cpp -o nn
modes:
  check:
    run: ./nn "$ASSAY_INPUTS/check-places.txt" "$ASSAY_INPUTS/check-queries.txt"
  bench:
    purpose: performance
    run: ./nn "$ASSAY_INPUTS/bench-places.txt" "$ASSAY_INPUTS/bench-queries.txt"
timer: {match: '^compute time: ([\d.]+) ms$', unit: ms}
normalize:
  - mask: '^compute time: ([\d.]+) ms$'
    why: wall-clock time
audit: {mutate: [nn.cpp]}
