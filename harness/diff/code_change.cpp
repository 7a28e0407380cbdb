#include "diff/code_change.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/parallel.h"
#include "diff/address_names.h"
#include "diff/device_code.h"

namespace assay::diff {
namespace {

using Names = std::vector<std::string>;

// Pairs the files by their paths. A build may put the variant's name into a path, so those that are
// left go by their file names, and a last one on each side with the other. A name is empty where a
// side has no such file.
std::vector<std::array<std::string, 2>> in_pairs(Names reference, Names candidate) {
  std::vector<std::array<std::string, 2>> pairs;
  const auto pair_by = [&](const auto& key_of) {
    std::multimap<std::string, std::string> others;
    for (const std::string& name : std::exchange(candidate, {})) others.emplace(key_of(name), name);
    for (const std::string& name : std::exchange(reference, {})) {
      if (const auto other = others.extract(key_of(name))) {
        pairs.push_back({name, other.mapped()});
      } else {
        reference.push_back(name);
      }
    }
    for (const auto& [key, name] : others) candidate.push_back(name);
  };
  pair_by([](const std::string& name) { return name; });
  pair_by([](const std::string& name) { return std::filesystem::path(name).filename().string(); });
  if (reference.size() == 1 && candidate.size() == 1)
    pair_by([](const std::string&) { return std::string(); });
  for (const std::string& name : reference) pairs.push_back({name, ""});
  for (const std::string& name : candidate) pairs.push_back({"", name});
  return pairs;
}

// In each array the reference comes first. A side whose name is empty gets an empty listing.
std::array<Listing, 2> listings_of(const std::array<BuildCode*, 2>& builds,
                                   const std::array<std::string, 2>& names) {
  std::array<std::shared_ptr<const CodeFile>, 2> files;
  parallel_for(2, 2, [&](size_t side) {
    files[side] =
        names[side].empty() ? std::make_shared<const CodeFile>() : builds[side]->read(names[side]);
  });
  const std::set<std::string> ambiguous = ambiguous_names(files[0]->image, files[1]->image);
  std::array<Listing, 2> listings;
  parallel_for(2, 2, [&](size_t side) {
    if (names[side].empty()) return;
    try {
      listings[side] = list_host_code(files[side]->image, files[side]->code, ambiguous);
      add_device_code(files[side]->image, listings[side]);
    } catch (const Error& error) {
      fail("cannot read {}: {}", names[side], error.what());
    }
  });
  return listings;
}

void add_changes(Listing reference, Listing candidate, const std::string& program,
                 CodeChange& change) {
  // The tables of handlers hold offsets, so they can be compared only where all lies as it did.
  const bool catches_otherwise =
      reference.layout == candidate.layout && reference.handlers != candidate.handlers;
  change.data_changed =
      change.data_changed || reference.data != candidate.data || catches_otherwise;
  while (!reference.functions.empty()) {
    auto entry = reference.functions.extract(reference.functions.begin());
    Function& before = entry.mapped();
    ++change.functions;
    change.reference_bytes += before.bytes;
    auto after = candidate.functions.extract(entry.key());
    if (!after) {
      change.changed.push_back({before.name, program, std::move(before), std::nullopt});
    } else if (after.mapped().text != before.text) {
      change.changed.push_back(
          {before.name, program, std::move(before), std::move(after.mapped())});
    } else if (after.mapped().bytes != before.bytes) {
      ++change.realigned;
    }
  }
  for (auto& [key, added] : candidate.functions) {
    ++change.functions;
    change.changed.push_back({added.name, program, std::nullopt, std::move(added)});
  }
}

}  // namespace

const char* FunctionChange::state() const {
  if (!reference) return "added";
  return candidate ? "changed" : "removed";
}

bool FunctionChange::comes_before(const FunctionChange& other) const {
  const auto rank = [](const FunctionChange& one) {
    return std::pair(-std::abs(one.growth()), one.candidate_bytes());
  };
  return rank(*this) < rank(other);
}

CodeChange compare_builds(BuildCode& reference, BuildCode& candidate) {
  const auto pairs = in_pairs(reference.names(), candidate.names());
  CodeChange change;
  for (const auto& names : pairs) {
    const std::string& name = names[names[0].empty() ? 1 : 0];
    auto [before, after] = listings_of({&reference, &candidate}, names);
    add_changes(std::move(before), std::move(after), pairs.size() > 1 ? name : "", change);
  }
  std::ranges::stable_sort(change.changed, &FunctionChange::comes_before);
  return change;
}

}  // namespace assay::diff
