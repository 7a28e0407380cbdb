// Breadth-first searches of a directed small-world graph, a level at a time. The result is, for
// each node, the sum of its distances from those sources that reach it.

#include "support.h"

// The edges of node `n` lead to `targets[starts[n]]` and on, up to the start of the next node.
struct Graph {
  int nodes;
  std::vector<int> starts;
  std::vector<int> targets;
};

// The nodes lie on a ring. Most edges jump anywhere, which makes the frontiers wide; the others
// lead a short way ahead, so that neighbours compete for the same targets.
int choose_target(int node, int nodes, Random& random) {
  if (random.below(4) != 0) return random.below(nodes);
  return (node + 1 + random.below(6)) % nodes;
}

// Some nodes have no edges out and some none in, so a search can end early or leave nodes unseen.
Graph make_graph(int nodes, Random& random) {
  Graph graph{nodes, {0}, {}};
  for (int node = 0; node < nodes; ++node) {
    const int degree = random.below(8);
    for (int edge = 0; edge < degree; ++edge) {
      graph.targets.push_back(choose_target(node, nodes, random));
    }
    graph.starts.push_back(graph.targets.size());
  }
  return graph;
}

#ifdef __CUDACC__

__global__ void start_search(int source, int* seen, int* frontier) {
  seen[source] = 1;
  frontier[0] = source;
}

// Which thread claims a node, and so the order of `next`, varies between runs. The level on which
// it is claimed does not.
__global__ void expand_frontier(const int* starts, const int* targets, const int* frontier,
                                int size, int level, int* seen, int* distances, int* next,
                                int* next_size) {
  if (thread_index() >= size) return;
  const int node = frontier[thread_index()];
  for (int edge = starts[node]; edge < starts[node + 1]; ++edge) {
    const int target = targets[edge];
    if (atomicExch(&seen[target], 1)) continue;
    distances[target] += level;
    next[atomicAdd(next_size, 1)] = target;
  }
}

std::vector<int> sum_distances(const Graph& graph, const std::vector<int>& sources) {
  const DeviceBuffer<int> starts(graph.starts);
  const DeviceBuffer<int> targets(graph.targets);
  DeviceBuffer<int> distances(graph.nodes);
  DeviceBuffer<int> seen(graph.nodes);
  DeviceBuffer<int> frontier(graph.nodes);
  DeviceBuffer<int> next(graph.nodes);
  DeviceBuffer<int> next_size(1);
  for (const int source : sources) {
    seen.zero();
    launch(start_search, 1, 1, source, seen.data(), frontier.data());
    for (int level = 1, size = 1; size > 0; ++level) {
      next_size.zero();
      launch(expand_frontier, blocks_for(size), kBlock, starts.data(), targets.data(),
             frontier.data(), size, level, seen.data(), distances.data(), next.data(),
             next_size.data());
      next_size.copy_to(&size);
      std::swap(frontier, next);
    }
  }
  return distances.to_host();
}

#else

std::vector<int> sum_distances(const Graph& graph, const std::vector<int>& sources) {
  std::vector<int> distances(graph.nodes);
  for (const int source : sources) {
    std::vector<bool> seen(graph.nodes);
    seen[source] = true;
    std::vector<int> frontier{source};
    for (int level = 1; !frontier.empty(); ++level) {
      std::vector<int> next;
      for (const int node : frontier) {
        for (int edge = graph.starts[node]; edge < graph.starts[node + 1]; ++edge) {
          const int target = graph.targets[edge];
          if (seen[target]) continue;
          seen[target] = true;
          distances[target] += level;
          next.push_back(target);
        }
      }
      frontier = std::move(next);
    }
  }
  return distances;
}

#endif

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"NODES", "SOURCES"});

  Random random;
  const Graph graph = make_graph(arguments.number("NODES"), random);
  const std::vector<int> sources = random.several_below(arguments.number("SOURCES"), graph.nodes);

  print_checksum("starts", graph.starts);
  print_checksum("edges", graph.targets);
  show("distances", timed("compute time: ", [&] { return sum_distances(graph, sources); }));
}
