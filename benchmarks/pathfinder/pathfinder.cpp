// The cost of the cheapest path from the top of a wall to each cell at its foot, stepping straight
// or diagonally down. The wall repeats a band of weights, so it can be tall without a large input.

#include <algorithm>

#include "support.h"

// Mostly light cells, with scattered heavy ones that are worth a detour.
Grid<int> make_band(int rows, int columns) {
  Random random;
  Grid<int> band(rows, columns);
  for (int& weight : band) {
    weight = 1 + random.below(50);
    if (random.below(8) == 0) weight += 150;
  }
  return band;
}

// `above` holds the costs of the row before, from `first` to `last`.
HOST_DEVICE inline int path_cost(const int* above, int first, int last, int column, int weight) {
  const int left = above[larger(column - 1, first)];
  const int right = above[smaller(column + 1, last)];
  return weight + smaller(above[column], smaller(left, right));
}

#ifdef __CUDACC__

// Blocks cannot exchange costs during a launch, so they overlap: each row spoils one more cell at
// both ends of a block, and only the middle is stored.
constexpr int kRowsPerLaunch = 16;
constexpr int kStoredPerBlock = kBlock - 2 * kRowsPerLaunch;

__global__ void descend_rows(View<const int> band, int first_row, int end_row, const int* costs,
                             int* next) {
  __shared__ int shared[2][kBlock];
  const int lane = threadIdx.x;
  const int origin = static_cast<int>(blockIdx.x) * kStoredPerBlock - kRowsPerLaunch;
  const int column = origin + lane;
  const int first = larger(0, -origin);
  const int last = smaller(kBlock, band.columns - origin) - 1;
  const bool in_wall = lane >= first && lane <= last;

  int cost = in_wall ? costs[column] : 0;
  for (int row = first_row; row < end_row; ++row) {
    int* above = shared[row % 2];
    above[lane] = cost;
    __syncthreads();
    if (in_wall) cost = path_cost(above, first, last, lane, band(row % band.rows, column));
  }
  if (in_wall && lane >= kRowsPerLaunch && lane < kBlock - kRowsPerLaunch) next[column] = cost;
}

std::vector<int> descend(const Grid<int>& host_band, int rows) {
  const DeviceGrid<int> band(host_band);
  DeviceBuffer<int> costs(host_band.columns());
  DeviceBuffer<int> next(host_band.columns());
  for (int row = 0; row < rows; row += kRowsPerLaunch) {
    launch(descend_rows, blocks_for(host_band.columns(), kStoredPerBlock), kBlock, band.view(), row,
           smaller(row + kRowsPerLaunch, rows), costs.data(), next.data());
    std::swap(costs, next);
  }
  return costs.to_host();
}

#else

std::vector<int> descend(const Grid<int>& band, int rows) {
  const int columns = band.columns();
  std::vector<int> costs(columns);
  std::vector<int> next(columns);
  for (int row = 0; row < rows; ++row) {
    const int band_row = row % band.rows();
    for (int column = 0; column < columns; ++column) {
      next[column] = path_cost(costs.data(), 0, columns - 1, column, band.at(band_row, column));
    }
    std::swap(costs, next);
  }
  return costs;
}

#endif

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"ROWS", "COLUMNS", "BAND_ROWS"});
  const int rows = arguments.number("ROWS");
  const Grid<int> band = make_band(arguments.number("BAND_ROWS"), arguments.number("COLUMNS"));

  print_checksum("weights", band.cells());
  const std::vector<int> costs = timed("timer: ", [&] { return descend(band, rows); });
  const auto cheapest = std::min_element(costs.begin(), costs.end());
  std::printf("cheapest path: cost %d, ends in column %td\n", *cheapest, cheapest - costs.begin());
  show("costs", costs);
}
