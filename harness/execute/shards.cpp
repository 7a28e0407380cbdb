#include "execute/shards.h"

#include <algorithm>
#include <map>
#include <set>

#include "execute/build_key.h"

namespace assay {

std::vector<int> shards_of(const std::vector<Benchmark>& benchmarks, int count) {
  const size_t used = std::min(benchmarks.size(), static_cast<size_t>(count));
  std::vector<std::vector<size_t>> groups;
  std::map<std::string, size_t> by_key;
  for (size_t i = 0; i < benchmarks.size(); ++i) {
    const std::string key = build_key(benchmarks[i], benchmarks[i].modes.front());
    const size_t group =
        key.empty() ? groups.size() : by_key.try_emplace(key, groups.size()).first->second;
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(i);
  }
  std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.size(); });

  // With the load first, the emptiest is at the front.
  std::set<std::pair<size_t, size_t>> loads;
  for (size_t shard = 0; shard < used; ++shard) loads.insert({0, shard});
  std::vector<int> shards(benchmarks.size());
  size_t left = benchmarks.size();
  for (const std::vector<size_t>& group : groups) {
    for (size_t next = 0; next < group.size();) {
      auto [load, shard] = loads.extract(loads.begin()).value();
      const size_t fair = (benchmarks.size() + used - 1 - shard) / used;
      // A tenth over its share costs less than a second build.
      const size_t rest = group.size() - next;
      const size_t empty = loads.empty() || loads.begin()->first > 0 ? 0 : used - 1 - shard;
      const bool fits = load + rest <= fair + fair / 10 && left - rest >= empty;
      const size_t taken = fits ? rest : std::clamp<size_t>(fair - std::min(fair, load), 1, rest);
      for (size_t i = 0; i < taken; ++i) shards[group[next++]] = static_cast<int>(shard) + 1;
      left -= taken;
      loads.insert({load + taken, shard});
    }
  }
  return shards;
}

}  // namespace assay
