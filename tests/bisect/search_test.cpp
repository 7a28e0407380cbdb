// The searches against faults whose answers are known, on random cases from fixed seeds.
#include "bisect/search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>
#include <random>
#include <set>

namespace assay::bisect {
namespace {

Subset some_of(size_t count, size_t most, std::mt19937& random) {
  std::set<size_t> items;
  for (size_t left = 1 + random() % most; left > 0; --left) items.insert(random() % count);
  return {items.begin(), items.end()};
}

bool has_all(const Subset& items, const Subset& needed) {
  return std::ranges::includes(items, needed);
}
SearchReply reply(bool yes) { return yes ? SearchReply::kYes : SearchReply::kNo; }

TEST(Search, FindsExactlyTheItemsThatAreNeededInFewQuestions) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const size_t count = 1 + random() % 300;
    const size_t width = 1 + random() % 3;
    const Subset needed = some_of(count, 4, random);
    std::atomic<size_t> asked = 0;
    const MinimalSubset found = find_minimal(
        count, [&](const Subset& items) { return ++asked, reply(has_all(items, needed)); },
        {width});
    ASSERT_EQ(found.items, needed) << seed;
    ASSERT_TRUE(found.exact) << seed;
    ASSERT_LE(asked, needed.size() * (std::bit_width(count) * (width == 1 ? 1 : 2) + 2)) << seed;
  }
}

TEST(Search, WhatItReturnsWasConfirmedWhateverTheReplies) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    const size_t count = 1 + random() % 12;
    std::map<Subset, SearchReply> replies = {{{}, SearchReply::kNo},
                                             {first_items(count), SearchReply::kYes}};
    const MinimalSubset found = find_minimal(count, [&](const Subset& items) {
      EXPECT_FALSE(replies.contains(items)) << "asked twice, with the seed " << seed;
      return replies[items] = static_cast<SearchReply>(random() % 3);
    });
    ASSERT_EQ(replies.at(found.items), SearchReply::kYes) << seed;
    for (const size_t item : found.exact ? found.items : Subset())
      ASSERT_EQ(replies.at(without(found.items, {item})), SearchReply::kNo) << seed;
  }
}

TEST(Search, GetsPastItemsThatOnlyWorkTogether) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const size_t count = 3 + random() % 60;
    const Subset pair = some_of(count, 2, random);
    const Subset needed = some_of(count, 1, random);
    if (has_all(pair, needed)) continue;
    const MinimalSubset found = find_minimal(count, [&](const Subset& items) {
      const bool is_split = has_all(items, {pair.front()}) != has_all(items, {pair.back()});
      return is_split ? SearchReply::kUnknown : reply(has_all(items, needed));
    });
    ASSERT_TRUE(has_all(found.items, needed)) << seed;
    ASSERT_EQ(found.exact, found.items == needed) << seed;
  }
}

TEST(Search, SaysWhenItGaveUp) {
  const MinimalSubset found =
      find_minimal(100, [](const Subset&) { return SearchReply::kNo; }, {.most = 3});
  EXPECT_EQ(found.items.size(), 100U);
  EXPECT_FALSE(found.exact);
}

TEST(Search, ABoundaryInsideAnUnknownStretchStaysWide) {
  const auto ask = [](size_t at) {
    return at >= 40 && at < 60 ? SearchReply::kUnknown : reply(at >= 50);
  };
  const Boundary found = find_boundary({0, 100}, ask);
  EXPECT_EQ(found.no, 39U);
  EXPECT_EQ(found.yes, 60U);
}

}  // namespace
}  // namespace assay::bisect
