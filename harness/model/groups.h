// Groups the failures of a run by their signature, since many failures mostly have few causes.
// Every report shows these same groups.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

// Groups the indices of equal keys, in the order in which each key first comes. The keys {a, b, a}
// give {{0, 2}, {1}}.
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
  std::vector<size_t> results;  // indices into Report::results; the first is the example
  size_t count = 0;             // the results, but a failed reference only once for all candidates
};

inline const Result& example_of(const Report& report, const Group& group) {
  return report.results[group.results.front()];
}

// The groups come in this order: wrong answers, compiler crashes, other failures, drift and known
// failures. Of each kind, the larger group comes first.
std::vector<Group> groups_of(const Report& report);

// Whether `assay triage` can look into the result: a mismatch, or a candidate that built and then
// failed.
bool can_be_triaged(const Result& result);

}  // namespace assay
