# Prints `count` random points with whole coordinates below `extent`:
#
#   awk -v count=100 -v extent=50 -v seed=1 -f points.awk
#
# rand() differs between awks. These products stay below 2^53, so every awk computes them exactly.

function below(limit) {
  seed = seed * 48271 % 2147483647
  return seed % limit
}

BEGIN {
  for (i = 0; i < count; i++) {
    x = below(extent)
    y = below(extent)
    printf "%d %d\n", x, y
  }
}
