// The searches behind every question. They know nothing of builds: they call a function `ask`, and
// never twice with the same argument.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace assay::bisect {

// kUnknown is for a probe that shows nothing either way, such as one that does not link.
enum class SearchReply { kNo, kYes, kUnknown };

using Subset = std::vector<size_t>;  // indexes of items, sorted

struct SearchOptions {
  size_t width = 1;  // how many it may ask at once, each on a thread of its own
  size_t most = 32;  // items that find_minimal singles out before it gives up
  std::function<void(size_t left)> narrowed;  // told how many items are left, to show progress
};

// The last point with the reply no, and the first with yes. They are neighbours, unless the reply
// was unknown for every point that was tried between them.
struct Boundary {
  size_t no = 0;
  size_t yes = 0;
};

// Where the reply turns from no to yes. The ends of `known` are taken on trust.
Boundary find_boundary(Boundary known, const std::function<SearchReply(size_t)>& ask,
                       const SearchOptions& options = {});

struct MinimalSubset {
  Subset items;       // the reply for these was yes
  bool exact = true;  // and without any one of them it was no
};

// Finds a set of items for which the reply is yes, and from which no item can be left out. It takes
// on trust that the reply is no for the empty set and yes for all items. It prefers early items,
// and asks about log2(count) times for each that it finds.
MinimalSubset find_minimal(size_t count, const std::function<SearchReply(const Subset&)>& ask,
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
