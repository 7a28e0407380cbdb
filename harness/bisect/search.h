// The searches behind every question. They know nothing of builds: they only ask, and never ask the
// same thing twice.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace assay::bisect {

enum class Reply { kNo, kYes, kUnknown };

using Subset = std::vector<size_t>;  // sorted

struct SearchOptions {
  size_t width = 1;  // how many it may ask at once, each on a thread of its own
  size_t most = 32;  // items that find_minimal singles out before it gives up
  std::function<void(size_t left)> narrowed;
};

// They are neighbours, unless all that was tried between them was unknown.
struct Boundary {
  size_t no = 0;
  size_t yes = 0;
};

// Where the reply turns from no to yes. The ends of `known` are taken on trust.
Boundary find_boundary(Boundary known, const std::function<Reply(size_t)>& ask,
                       const SearchOptions& options = {});

struct Minimal {
  Subset items;       // the reply for these was yes
  bool exact = true;  // and without any one of them it was no
};

// Takes on trust that the reply is no for none of the items and yes for all. Prefers early items,
// and asks about log2(count) times for each that it finds.
Minimal find_minimal(size_t count, const std::function<Reply(const Subset&)>& ask,
                     const SearchOptions& options = {});

// 0 to count - 1.
Subset first_items(size_t count);
Subset without(const Subset& items, const Subset& removed);

template <class Item>
std::vector<Item> pick(const std::vector<Item>& all, const Subset& items) {
  std::vector<Item> picked;
  picked.reserve(items.size());
  for (const size_t item : items) picked.push_back(all[item]);
  return picked;
}

}  // namespace assay::bisect
