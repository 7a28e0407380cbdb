// What the bundled benchmarks share: arguments, generated inputs, grids, timing, printing and
// checked CUDA calls. Nothing here but the clock depends on the compiler or the machine, and every
// failure ends the program with a message and status 1.

// Apart from their times, all variants but fast-math print the same bytes. To keep that so:
// - put the arithmetic in HOST_DEVICE functions that the CPU and the GPU share;
// - add floats in one fixed order, and use atomics only on integers;
// - avoid libm functions such as expf, whose rounding varies (a square root is safe);
// - draw inputs from Random, at most once in an expression.
#ifndef ASSAY_BENCHMARKS_COMMON_SUPPORT_H_
#define ASSAY_BENCHMARKS_COMMON_SUPPORT_H_

#include <chrono>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

[[noreturn]] inline void fail(const char* subject, const char* cause) {
  std::fprintf(stderr, "%s: %s\n", subject, cause);
  std::exit(EXIT_FAILURE);  // NOLINT(concurrency-mt-unsafe): there is one thread
}

// The positional arguments, all required, by the names that the usage line gives them.
class Arguments {
 public:
  Arguments(int argc, char** argv, std::initializer_list<const char*> names)
      : names_(names), values_(argv + 1) {
    if (argc == static_cast<int>(names.size()) + 1) return;
    std::fprintf(stderr, "usage: %s", argv[0]);
    for (const char* name : names) std::fprintf(stderr, " %s", name);
    std::fputc('\n', stderr);
    std::exit(EXIT_FAILURE);  // NOLINT(concurrency-mt-unsafe): there is one thread
  }

  const char* text(const char* name) const {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (std::strcmp(names_[i], name) == 0) return values_[i];
    }
    fail(name, "no such argument");
  }

  int number(const char* name) const {
    char* end = nullptr;
    const long value = std::strtol(text(name), &end, 10);
    if (*end != '\0' || value < 1 || value > 10'000'000) {
      fail(name, "must be a whole number from 1 to 10000000");
    }
    return static_cast<int>(value);
  }

 private:
  std::vector<const char*> names_;
  char** values_;
};

// A 64-bit linear congruential generator; the distributions of <random> differ between standard
// libraries. Draw at most once in an expression, since compilers order operands differently.
class Random {
 public:
  // From 0 up to, but not including, `limit`.
  int below(int limit) {
    state_ = state_ * 6364136223846793005u + 1442695040888963407u;
    return static_cast<int>((state_ >> 32) * limit >> 32);
  }

  float between(float low, float high) {
    constexpr int kSteps = 1 << 24;  // As many as a float holds exactly.
    return low + (high - low) * (static_cast<float>(below(kSteps)) / kSteps);
  }

  std::vector<int> several_below(int count, int limit) {
    std::vector<int> values(count);
    for (int& value : values) value = below(limit);
    return values;
  }

  // `count` different numbers below `limit`, in random order.
  std::vector<int> distinct_below(int count, int limit) {
    std::vector<int> values(limit);
    for (int i = 0; i < limit; ++i) values[i] = i;
    for (int i = 0; i < count; ++i) std::swap(values.at(i), values.at(i + below(limit - i)));
    values.resize(count);
    return values;
  }

 private:
  std::uint64_t state_ = 1;
};

template <typename T>
HOST_DEVICE T smaller(T a, T b) {
  return b < a ? b : a;
}

template <typename T>
HOST_DEVICE T larger(T a, T b) {
  return a < b ? b : a;
}

template <typename T>
HOST_DEVICE T square(T value) {
  return value * value;
}

// Borrowed row-major cells, in host, device or shared memory.
template <typename T>
struct View {
  T* cells;
  int rows;
  int columns;

  HOST_DEVICE T& operator()(int row, int column) const { return cells[row * columns + column]; }

  // Beyond an edge, the nearest cell.
  HOST_DEVICE T& clamped(int row, int column) const {
    return (*this)(larger(0, smaller(row, rows - 1)), larger(0, smaller(column, columns - 1)));
  }
};

// A cell and its four neighbours.
struct Cross {
  float centre, north, south, west, east;
};

// A missing neighbour repeats the centre, so nothing flows across the edge of the grid.
HOST_DEVICE inline Cross cross_at(View<const float> grid, int row, int column) {
  return {grid(row, column), grid(larger(row - 1, 0), column),
          grid(smaller(row + 1, grid.rows - 1), column), grid(row, larger(column - 1, 0)),
          grid(row, smaller(column + 1, grid.columns - 1))};
}

template <typename T>
class Grid {
 public:
  Grid(int rows, int columns) : rows_(rows), columns_(columns) {
    if (rows > INT_MAX / columns) fail("grid", "too many cells");
    cells_.resize(rows * columns);
  }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  const std::vector<T>& cells() const { return cells_; }
  View<const T> view() const { return {cells_.data(), rows_, columns_}; }
  T* begin() { return cells_.data(); }
  T* end() { return cells_.data() + cells_.size(); }

  // Checked, so that a loop that runs one step too far fails instead of going unnoticed.
  T& at(int row, int column) { return cells_[index(row, column)]; }
  const T& at(int row, int column) const { return cells_[index(row, column)]; }

 private:
  int index(int row, int column) const {
    if (row < 0 || row >= rows_ || column < 0 || column >= columns_) fail("grid", "no such cell");
    return row * columns_ + column;
  }

  int rows_;
  int columns_;
  std::vector<T> cells_;
};

class File {
 public:
  File(const char* path, const char* mode) : path_(path), stream_(std::fopen(path, mode)) {
    if (stream_ == nullptr) fail(path, "cannot be opened");
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (std::ferror(stream_) || std::fclose(stream_) != 0) fail(path_, "input or output error");
  }

  std::FILE* stream() const { return stream_; }

 private:
  const char* path_;
  std::FILE* stream_;
};

// A text file of records. `scan(stream, record)` reads one and says whether it was whole.
template <typename T, typename Scan>
std::vector<T> read_records(const char* path, Scan scan) {
  const File file(path, "r");
  std::vector<T> records;
  while (std::fscanf(file.stream(), " ") != EOF && !std::feof(file.stream())) {
    if (!scan(file.stream(), records.emplace_back())) fail(path, "has a malformed record");
  }
  if (records.empty()) fail(path, "has no records");
  return records;
}

// FNV-1a. It reads every byte, so `T` must have no padding.
template <typename T>
void print_checksum(const char* title, const std::vector<T>& items) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(items.data());
  unsigned long long hash = 0xcbf29ce484222325;
  for (std::size_t i = 0; i < items.size() * sizeof(T); ++i) {
    hash = (hash ^ bytes[i]) * 0x100000001b3;
  }
  std::printf("%s: %zu, checksum 0x%016llx\n", title, items.size(), hash);
}

// Nine digits tell any two floats apart.
inline void print_item(float value) { std::printf(" %#.9g", value); }
inline void print_item(int value) { std::printf(" %d", value); }

inline void print_cells(const Grid<float>& grid) {
  for (int row = 0; row < grid.rows(); ++row) {
    for (int column = 0; column < grid.columns(); ++column) {
      std::printf("%d %d:", row, column);
      print_item(grid.at(row, column));
      std::putchar('\n');
    }
  }
}

// A longer result is shown by its checksum alone, so that a timed run is not spent printing.
constexpr std::size_t kMostShown = 4096;

// A benchmark's own types supply an overload of `print_item`.
template <typename T>
void show(const char* title, const std::vector<T>& items) {
  print_checksum(title, items);
  if (items.size() > kMostShown) return;
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::printf("%zu:", i);
    print_item(items[i]);
    std::putchar('\n');
  }
}

inline void show(const char* title, const Grid<float>& grid) {
  print_checksum(title, grid.cells());
  if (grid.cells().size() <= kMostShown) print_cells(grid);
}

#ifdef __CUDACC__

inline void check(cudaError_t status, const char* call) {
  if (status != cudaSuccess) fail(call, cudaGetErrorString(status));
}

// A fault while the kernel runs is reported by the next copy.
template <typename Kernel, typename... Args>
void launch(Kernel kernel, dim3 blocks, dim3 threads, Args... args) {
  kernel<<<blocks, threads>>>(args...);
  check(cudaGetLastError(), "kernel launch");
}

// Device memory, zeroed unless it starts as a copy.
template <typename T>
class DeviceBuffer {
 public:
  explicit DeviceBuffer(std::size_t size) : size_(size), data_(allocate(size)) { zero(); }
  explicit DeviceBuffer(const std::vector<T>& items) : size_(items.size()), data_(allocate(size_)) {
    check(cudaMemcpy(data(), items.data(), bytes(), cudaMemcpyHostToDevice), "copy to device");
  }

  T* data() const { return data_.get(); }
  void zero() { check(cudaMemset(data(), 0, bytes()), "cudaMemset"); }

  void copy_to(T* items) const {
    check(cudaMemcpy(items, data(), bytes(), cudaMemcpyDeviceToHost), "copy to host");
  }

  std::vector<T> to_host() const {
    std::vector<T> items(size_);
    copy_to(items.data());
    return items;
  }

 private:
  struct Free {
    void operator()(T* memory) const { check(cudaFree(memory), "cudaFree"); }
  };

  static T* allocate(std::size_t size) {
    T* memory = nullptr;
    check(cudaMalloc(&memory, size * sizeof(T)), "cudaMalloc");
    return memory;
  }

  std::size_t bytes() const { return size_ * sizeof(T); }

  std::size_t size_;
  std::unique_ptr<T, Free> data_;
};

template <typename T>
class DeviceGrid {
 public:
  DeviceGrid(int rows, int columns) : rows_(rows), columns_(columns), cells_(rows * columns) {}
  explicit DeviceGrid(const Grid<T>& grid)
      : rows_(grid.rows()), columns_(grid.columns()), cells_(grid.cells()) {}

  View<const T> view() const { return {cells_.data(), rows_, columns_}; }
  View<T> mutable_view() { return {cells_.data(), rows_, columns_}; }

  Grid<T> to_host() const {
    Grid<T> grid(rows_, columns_);
    cells_.copy_to(grid.begin());
    return grid;
  }

 private:
  int rows_;
  int columns_;
  DeviceBuffer<T> cells_;
};

constexpr int kBlock = 256;  // Threads in a one-dimensional block.
constexpr int kTile = 16;    // Threads along each side of a two-dimensional one.
constexpr dim3 kTileThreads(kTile, kTile);

inline int blocks_for(int count, int per_block = kBlock) {
  return (count + per_block - 1) / per_block;
}

inline dim3 tiles_for(int rows, int columns) {
  return dim3(blocks_for(columns, kTile), blocks_for(rows, kTile));
}

__device__ inline int thread_column() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ inline int thread_row() { return blockIdx.y * blockDim.y + threadIdx.y; }
__device__ inline int thread_index() { return thread_column(); }

// Copies the square of `grid` that starts at (top, left) into shared memory, repeating the edges
// of the grid. Every thread of the block must call it.
template <typename T, int kSide>
__device__ View<const T> load_square(T (&shared)[kSide][kSide], View<const T> grid, int top,
                                     int left) {
  for (int row = threadIdx.y; row < kSide; row += blockDim.y) {
    for (int column = threadIdx.x; column < kSide; column += blockDim.x) {
      shared[row][column] = grid.clamped(top + row, left + column);
    }
  }
  __syncthreads();
  return {&shared[0][0], kSide, kSide};
}

// The block's own tile, with as wide a halo as `shared` has room for.
template <typename T, int kSide>
__device__ View<const T> load_tile(T (&shared)[kSide][kSide], View<const T> grid) {
  constexpr int kHalo = (kSide - kTile) / 2;
  return load_square(shared, grid, static_cast<int>(blockIdx.y) * kTile - kHalo,
                     static_cast<int>(blockIdx.x) * kTile - kHalo);
}

#endif  // __CUDACC__

// Returns what `work` returns, after printing `label` and the milliseconds that it took.
template <typename Work>
auto timed(const char* label, Work work) {
#ifdef __CUDACC__
  // Creating the context takes longer than any of the computations.
  check(cudaFree(nullptr), "starting CUDA");
#endif
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  std::printf("%s%.6f ms\n", label, taken.count());
  return result;
}

#endif  // ASSAY_BENCHMARKS_COMMON_SUPPORT_H_
