#include "bisect/search.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#include "base/parallel.h"

namespace assay::bisect {
namespace {

// Up to `width` points that divide the range evenly.
std::vector<size_t> even_points(Boundary range, size_t width) {
  const size_t length = range.yes - range.no;
  const size_t parts = std::min(width + 1, length);
  std::vector<size_t> points;
  for (size_t i = 1; i < parts; ++i) points.push_back(range.no + length * i / parts);
  return points;
}

// The points to ask about next. Unknown replies tend to come in stretches, so this first finds both
// ends of the stretch, and then spends a few `tries` on the widest gaps inside it.
std::vector<size_t> next_points(Boundary range, const std::set<size_t>& unknown, size_t width,
                                size_t& tries) {
  std::vector<size_t> marks = {range.no};
  marks.insert(marks.end(), unknown.upper_bound(range.no), unknown.lower_bound(range.yes));
  marks.push_back(range.yes);
  Boundary widest = {};
  for (size_t i = 1; i < marks.size(); ++i) {
    const Boundary gap = {marks[i - 1], marks[i]};
    if (gap.yes - gap.no > 1 && (i == 1 || i + 1 == marks.size())) return even_points(gap, width);
    if (gap.yes - gap.no > widest.yes - widest.no) widest = gap;
  }
  if (tries == 0) return {};
  --tries;
  return even_points(widest, 1);
}

// Remembers each reply, so that no set is asked about twice.
class Replies {
 public:
  Replies(size_t count, const std::function<SearchReply(const Subset&)>& ask)
      : ask_(ask), known_({{{}, SearchReply::kNo}, {first_items(count), SearchReply::kYes}}) {}

  SearchReply operator()(const Subset& items) {
    std::unique_lock lock(mutex_);
    if (const auto found = known_.find(items); found != known_.end()) return found->second;
    lock.unlock();
    const SearchReply reply = ask_(items);
    lock.lock();
    return known_[items] = reply;
  }

 private:
  const std::function<SearchReply(const Subset&)>& ask_;
  std::mutex mutex_;
  std::map<Subset, SearchReply> known_;
};

// The first `count` items, and then `later`, which holds none of those.
Subset with_first(size_t count, const Subset& later) {
  Subset items = first_items(count);
  items.insert(items.end(), later.begin(), later.end());
  return items;
}

// Drops what is not needed, `size` items at a time. Returns whether any went.
bool drop_runs(Subset& items, size_t size, Replies& ask) {
  const size_t before = items.size();
  for (size_t at = 0; at < items.size();) {
    Subset fewer = items;
    fewer.erase(fewer.begin() + at, fewer.begin() + std::min(at + size, fewer.size()));
    if (ask(fewer) == SearchReply::kYes) {
      items = fewer;
    } else {
      at += size;
    }
  }
  return items.size() < before;
}

// Drops the items that are not needed after all. Faults interact, so an item that was needed beside
// many may not be needed beside few. `has_stretch` says that `items` hold a whole stretch of which
// the replies were unknown.
MinimalSubset shrink(Subset items, bool has_stretch, Replies& ask, size_t most) {
  for (size_t size = items.size() / 2; has_stretch && size > 1; size /= 2) {
    if (items.size() / size > most) break;
    drop_runs(items, size, ask);
  }
  if (items.size() > most) return {items, false};
  while (drop_runs(items, 1, ask)) {
  }
  const auto is_needed = [&](size_t item) {
    return ask(without(items, {item})) == SearchReply::kNo;
  };
  return {items, std::ranges::all_of(items, is_needed)};
}

}  // namespace

Subset first_items(size_t count) {
  Subset items(count);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

Subset without(const Subset& items, const Subset& removed) {
  Subset rest;
  std::ranges::set_difference(items, removed, std::back_inserter(rest));
  return rest;
}

Boundary find_boundary(Boundary known, const std::function<SearchReply(size_t)>& ask,
                       const SearchOptions& options) {
  std::set<size_t> unknown;
  size_t tries = 8;
  while (true) {
    if (options.narrowed) options.narrowed(known.yes - known.no);
    const std::vector<size_t> points = next_points(known, unknown, options.width, tries);
    if (points.empty()) return known;
    std::vector<SearchReply> replies(points.size());
    parallel_for(points.size(), options.width, [&](size_t i) { replies[i] = ask(points[i]); });
    for (size_t i = 0; i < points.size() && points[i] < known.yes; ++i) {
      if (replies[i] == SearchReply::kUnknown) unknown.insert(points[i]);
      if (replies[i] == SearchReply::kNo) known.no = points[i];
      if (replies[i] == SearchReply::kYes) known.yes = points[i];
    }
  }
}

MinimalSubset find_minimal(size_t count, const std::function<SearchReply(const Subset&)>& ask,
                           const SearchOptions& options) {
  Replies replies(count, ask);
  Subset needed;
  bool has_stretch = false;
  // The reply is yes for the first `left` items together with `needed`.
  for (size_t left = count, rounds = 0; left > 0 && replies(needed) != SearchReply::kYes;
       ++rounds) {
    if (rounds == options.most) return {with_first(left, needed), false};
    const Boundary found = find_boundary(
        {0, left}, [&](size_t first) { return replies(with_first(first, needed)); }, options);
    for (size_t item = found.yes; item > found.no; --item) needed.insert(needed.begin(), item - 1);
    has_stretch = has_stretch || found.yes - found.no > 1;
    left = found.no;
  }
  return shrink(needed, has_stretch, replies, options.most);
}

}  // namespace assay::bisect
