// Many failures, few causes: the one grouping that every report and review shows.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

// The indices of equal keys, in the order in which each key first comes.
template <class Key>
std::vector<std::vector<size_t>> indices_by_key(const std::vector<Key>& keys) {
  std::map<Key, size_t> places;
  std::vector<std::vector<size_t>> groups;
  for (size_t i = 0; i < keys.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(keys[i], groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(i);
  }
  return groups;
}

// Results with one verdict and one signature, and the same answers from `assay triage`.
struct Group {
  std::string signature;
  std::vector<size_t> results;  // indices into the report's; the first serves as the example
  size_t count = 0;             // in which a failed reference counts once for all candidates
};

inline const Result& example_of(const Report& report, const Group& group) {
  return report.results[group.results.front()];
}

// Wrong answers, compiler crashes, other failures, drift, and known failures; of each kind the
// larger group first.
std::vector<Group> groups_of(const Report& report);

// A mismatch or a failed run of a candidate, which `assay triage` can look into.
bool can_be_triaged(const Result& result);

}  // namespace assay
