// Solves a dense linear system by Gaussian elimination and back substitution, in place. The matrix
// ends as its LU factors, and its extra last column, the right-hand side, as the solution.

#include "support.h"

// The diagonal outweighs the rest of its row, so elimination is stable without exchanging rows.
Grid<float> make_system(int size) {
  Random random;
  Grid<float> system(size, size + 1);
  for (float& entry : system) entry = random.between(-1.0f, 1.0f);
  for (int row = 0; row < size; ++row) system.at(row, row) += size;
  return system;
}

HOST_DEVICE inline float eliminated(float entry, float factor, float pivot_row_entry) {
  return entry - factor * pivot_row_entry;
}

#ifdef __CUDACC__

__global__ void scale_pivot_row(View<float> system, int pivot) {
  const int column = pivot + 1 + thread_index();
  if (column < system.columns) system(pivot, column) /= system(pivot, pivot);
}

__global__ void eliminate_below(View<float> system, int pivot) {
  const int row = pivot + 1 + thread_row();
  const int column = pivot + 1 + thread_column();
  if (row >= system.rows || column >= system.columns) return;
  system(row, column) = eliminated(system(row, column), system(row, pivot), system(pivot, column));
}

// Runs as one block, since each unknown must be final before the rows above it use it.
__global__ void substitute_back(View<float> system) {
  const int size = system.rows;
  for (int pivot = size - 1; pivot > 0; --pivot) {
    for (int row = threadIdx.x; row < pivot; row += blockDim.x) {
      system(row, size) = eliminated(system(row, size), system(row, pivot), system(pivot, size));
    }
    __syncthreads();
  }
}

Grid<float> solve(const Grid<float>& host_system) {
  const int size = host_system.rows();
  DeviceGrid<float> system(host_system);
  for (int pivot = 0; pivot < size; ++pivot) {
    const int remaining = size - pivot;
    launch(scale_pivot_row, blocks_for(remaining), kBlock, system.mutable_view(), pivot);
    launch(eliminate_below, tiles_for(remaining, remaining), kTileThreads, system.mutable_view(),
           pivot);
  }
  launch(substitute_back, 1, kBlock, system.mutable_view());
  return system.to_host();
}

#else

Grid<float> solve(Grid<float> system) {
  const int size = system.rows();
  for (int pivot = 0; pivot < size; ++pivot) {
    const float diagonal = system.at(pivot, pivot);
    for (int column = pivot + 1; column <= size; ++column) system.at(pivot, column) /= diagonal;
    for (int row = pivot + 1; row < size; ++row) {
      const float factor = system.at(row, pivot);
      for (int column = pivot + 1; column <= size; ++column) {
        float& entry = system.at(row, column);
        entry = eliminated(entry, factor, system.at(pivot, column));
      }
    }
  }
  for (int row = size - 2; row >= 0; --row) {
    float& unknown = system.at(row, size);
    for (int pivot = size - 1; pivot > row; --pivot) {
      unknown = eliminated(unknown, system.at(row, pivot), system.at(pivot, size));
    }
  }
  return system;
}

#endif

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"SIZE", "SOLUTION_FILE"});
  const int size = arguments.number("SIZE");
  const Grid<float> system = make_system(size);

  const Grid<float> solved = timed("compute time: ", [&] { return solve(system); });
  show("factors and solution", solved);
  const File solution(arguments.text("SOLUTION_FILE"), "w");
  for (int row = 0; row < size; ++row) {
    std::fprintf(solution.stream(), "%.8e\n", solved.at(row, size));
  }
}
