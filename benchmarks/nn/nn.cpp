// For each query point, the nearest few of a set of places, by exhaustive search.

#include <cmath>

#include "support.h"

constexpr int kNeighbours = 4;

struct Point {
  float x;
  float y;
};

struct Neighbour {
  int place{};
  float squared_distance = INFINITY;
};

// Closest first. Of places equally far, the one that was considered first comes first.
struct Nearest {
  Neighbour ranked[kNeighbours];
};

HOST_DEVICE inline void consider(Nearest& nearest, Point query, int place, Point position) {
  const float squared_distance = square(position.x - query.x) + square(position.y - query.y);
  int rank = kNeighbours - 1;
  if (squared_distance >= nearest.ranked[rank].squared_distance) return;
  for (; rank > 0 && squared_distance < nearest.ranked[rank - 1].squared_distance; --rank) {
    nearest.ranked[rank] = nearest.ranked[rank - 1];
  }
  nearest.ranked[rank] = {place, squared_distance};
}

#ifdef __CUDACC__

__global__ void rank_places(const Point* places, int place_count, const Point* queries,
                            int query_count, Nearest* results) {
  __shared__ Point tile[kBlock];
  // Threads past the last query repeat it, because they must still help to load each tile.
  const Point query = queries[smaller(thread_index(), query_count - 1)];
  const int lane = threadIdx.x;
  Nearest nearest;
  for (int first = 0; first < place_count; first += kBlock) {
    const int count = smaller(kBlock, place_count - first);
    if (lane < count) tile[lane] = places[first + lane];
    __syncthreads();
    for (int i = 0; i < count; ++i) consider(nearest, query, first + i, tile[i]);
    __syncthreads();
  }
  if (thread_index() < query_count) results[thread_index()] = nearest;
}

std::vector<Nearest> search(const std::vector<Point>& host_places,
                            const std::vector<Point>& host_queries) {
  const int place_count = host_places.size();
  const int query_count = host_queries.size();
  const DeviceBuffer<Point> places(host_places);
  const DeviceBuffer<Point> queries(host_queries);
  DeviceBuffer<Nearest> results(query_count);
  launch(rank_places, blocks_for(query_count), kBlock, places.data(), place_count, queries.data(),
         query_count, results.data());
  return results.to_host();
}

#else

std::vector<Nearest> search(const std::vector<Point>& places, const std::vector<Point>& queries) {
  std::vector<Nearest> results;
  for (const Point query : queries) {
    Nearest nearest;
    int place = 0;
    for (const Point position : places) consider(nearest, query, place++, position);
    results.push_back(nearest);
  }
  return results;
}

#endif

std::vector<Point> read_points(const char* path) {
  return read_records<Point>(path, [](std::FILE* stream, Point& point) {
    return std::fscanf(stream, "%f %f", &point.x, &point.y) == 2;
  });
}

// Unlike most of libm, a square root is correctly rounded everywhere.
void print_item(const Nearest& nearest) {
  for (const Neighbour& neighbour : nearest.ranked) {
    std::printf(" %d at %.6f", neighbour.place, std::sqrt(neighbour.squared_distance));
  }
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"PLACES_FILE", "QUERIES_FILE"});
  const std::vector<Point> places = read_points(arguments.text("PLACES_FILE"));
  const std::vector<Point> queries = read_points(arguments.text("QUERIES_FILE"));

  show("queries", timed("compute time: ", [&] { return search(places, queries); }));
}
