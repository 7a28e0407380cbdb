// Builds a B+ tree by insertion, flattens it into an array that a GPU can walk, and answers point
// queries (the value of a key) and range queries (the count and sum of the values between two).

#include <algorithm>

#include "support.h"

// A node splits on reaching this many keys. It is even, so that halving an inner node's keys and
// halving its children cut at the same place.
constexpr int kOrder = 16;
constexpr int kMissing = -1;

// A leaf has a value for each key. An inner node has a child for each key, which is the largest
// key under that child, and one more child for all larger keys.
struct Node {
  std::vector<int> keys;
  std::vector<int> values;
  std::vector<Node> children;
};

// Nodes lie in breadth-first order, so siblings are adjacent, and so are all the leaves.
struct FlatNode {
  int key_count;
  int first_child;  // Zero in a leaf: the root is nobody's child.
  int keys[kOrder];
  int values[kOrder];
};

struct Range {
  int first;
  int last;
};

struct Total {
  long long count;
  long long sum;
};

struct Answers {
  std::vector<int> values;
  std::vector<Total> totals;
};

HOST_DEVICE inline int keys_below(const int* keys, int count, int key) {
  int slot = 0;
  while (slot < count && keys[slot] < key) ++slot;
  return slot;
}

template <typename T>
std::vector<T> take_upper_half(std::vector<T>& items) {
  const auto middle = items.begin() + items.size() / 2;
  std::vector<T> upper(std::make_move_iterator(middle), std::make_move_iterator(items.end()));
  items.erase(middle, items.end());
  return upper;
}

void split_child(Node& parent, int slot) {
  Node& left = parent.children[slot];
  Node right{take_upper_half(left.keys), take_upper_half(left.values),
             take_upper_half(left.children)};
  parent.keys.insert(parent.keys.begin() + slot, left.keys.back());
  if (!left.children.empty()) left.keys.pop_back();
  parent.children.insert(parent.children.begin() + slot + 1, std::move(right));
}

// Returns whether `node` is now full, and must be split by its parent.
bool insert(Node& node, int key, int value) {
  const int slot = keys_below(node.keys.data(), node.keys.size(), key);
  if (node.children.empty()) {
    node.keys.insert(node.keys.begin() + slot, key);
    node.values.insert(node.values.begin() + slot, value);
  } else if (insert(node.children[slot], key, value)) {
    split_child(node, slot);
  }
  return node.keys.size() == kOrder;
}

Node build_tree(const std::vector<int>& keys, Random& random) {
  // A key above all others ends every search and scan, which then need no test for the last leaf.
  Node root{{INT_MAX}, {kMissing}, {}};
  for (const int key : keys) {
    if (!insert(root, key, random.below(1000))) continue;
    Node parent;
    parent.children.push_back(std::move(root));
    split_child(parent, 0);
    root = std::move(parent);
  }
  return root;
}

std::vector<FlatNode> flatten(const Node& root) {
  std::vector<FlatNode> tree;
  std::vector<const Node*> queue{&root};
  while (tree.size() < queue.size()) {
    const Node& node = *queue[tree.size()];
    FlatNode& flat = tree.emplace_back();
    flat.key_count = node.keys.size();
    std::copy(node.keys.begin(), node.keys.end(), flat.keys);
    std::copy(node.values.begin(), node.values.end(), flat.values);
    if (!node.children.empty()) flat.first_child = queue.size();
    for (const Node& child : node.children) queue.push_back(&child);
  }
  return tree;
}

struct Cursor {
  const FlatNode* node;
  int slot;
};

// The first entry whose key is at least `key`.
HOST_DEVICE inline Cursor seek(const FlatNode* tree, int key) {
  const FlatNode* node = tree;
  while (true) {
    const int slot = keys_below(node->keys, node->key_count, key);
    if (node->first_child == 0) return {node, slot};
    node = tree + node->first_child + slot;
  }
}

HOST_DEVICE inline int find_value(const FlatNode* tree, int key) {
  const Cursor at = seek(tree, key);
  return at.node->keys[at.slot] == key ? at.node->values[at.slot] : kMissing;
}

HOST_DEVICE inline Total sum_range(const FlatNode* tree, Range range) {
  Total total{};
  Cursor at = seek(tree, range.first);
  while (at.node->keys[at.slot] <= range.last) {
    ++total.count;
    total.sum += at.node->values[at.slot];
    if (++at.slot == at.node->key_count) at = {at.node + 1, 0};
  }
  return total;
}

#ifdef __CUDACC__

__global__ void find_values(const FlatNode* tree, const int* keys, int count, int* values) {
  const int query = thread_index();
  if (query < count) values[query] = find_value(tree, keys[query]);
}

__global__ void sum_ranges(const FlatNode* tree, const Range* ranges, int count, Total* totals) {
  const int query = thread_index();
  if (query < count) totals[query] = sum_range(tree, ranges[query]);
}

Answers answer(const std::vector<FlatNode>& host_tree, const std::vector<int>& host_keys,
               const std::vector<Range>& host_ranges) {
  const int key_count = host_keys.size();
  const int range_count = host_ranges.size();
  const DeviceBuffer<FlatNode> tree(host_tree);
  const DeviceBuffer<int> keys(host_keys);
  const DeviceBuffer<Range> ranges(host_ranges);
  DeviceBuffer<int> values(key_count);
  DeviceBuffer<Total> totals(range_count);
  launch(find_values, blocks_for(key_count), kBlock, tree.data(), keys.data(), key_count,
         values.data());
  launch(sum_ranges, blocks_for(range_count), kBlock, tree.data(), ranges.data(), range_count,
         totals.data());
  return {values.to_host(), totals.to_host()};
}

#else

Answers answer(const std::vector<FlatNode>& tree, const std::vector<int>& keys,
               const std::vector<Range>& ranges) {
  Answers answers;
  for (const int key : keys) answers.values.push_back(find_value(tree.data(), key));
  for (const Range range : ranges) answers.totals.push_back(sum_range(tree.data(), range));
  return answers;
}

#endif

void print_item(Total total) { std::printf(" count %lld sum %lld", total.count, total.sum); }

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {"KEYS", "QUERIES", "WIDEST_RANGE"});
  const int key_count = arguments.number("KEYS");
  const int key_limit = 2 * key_count;  // So that half of the point queries miss.
  const int queries = arguments.number("QUERIES");
  const int widest = arguments.number("WIDEST_RANGE");

  Random random;
  const std::vector<int> keys = random.distinct_below(key_count, key_limit);
  const Node root = build_tree(keys, random);
  const std::vector<int> points = random.several_below(queries, key_limit);
  std::vector<Range> ranges;
  for (const int first : random.several_below(queries, key_limit)) {
    ranges.push_back({first, first + random.below(widest)});
  }

  const auto tree = timed("Tree transformation took ", [&] { return flatten(root); });
  print_checksum("nodes", tree);
  const Answers answers = timed("Total time:\n", [&] { return answer(tree, points, ranges); });
  show("point queries", answers.values);
  show("range queries", answers.totals);
}
