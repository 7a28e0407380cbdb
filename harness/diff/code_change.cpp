#include "diff/code_change.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/parallel.h"
#include "diff/address_names.h"
#include "diff/device_code.h"
#include "diff/tool.h"
#include "os/compiled_files.h"
#include "os/files.h"

namespace assay::diff {
namespace {

using Names = std::vector<std::string>;

Names programs_in(const fs::path& folder) {
  constexpr size_t kHeaderBytes = 20;
  Names programs;
  Names objects;
  const TreeState state(folder);
  for (const TreeEntry& entry : state.entries()) {
    if (!S_ISREG(entry.mode) || entry.size < kHeaderBytes || has_compiled_file_time(entry))
      continue;
    std::string start(kHeaderBytes, '\0');
    FileSource(folder / entry.name).read_at(0, start);
    const auto kind = kind_of_elf(start);
    // There the build system keeps the programs with which it tries the compiler.
    const bool is_probe =
        contains(entry.name, "CMakeFiles/") || contains(entry.name, "meson-private/");
    if (kind == Image::Kind::kObject) {
      objects.push_back(entry.name);
    } else if (kind && !is_probe) {
      programs.push_back(entry.name);
    }
  }
  return programs.empty() ? objects : programs;
}

// By their paths. A build may put the variant's name there, so the others go by their file names,
// and the last two with each other. A name is empty where a side has no such file.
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
  pair_by([](const std::string& name) { return fs::path(name).filename().string(); });
  if (reference.size() == 1 && candidate.size() == 1)
    pair_by([](const std::string&) { return std::string(); });
  for (const std::string& name : reference) pairs.push_back({name, ""});
  for (const std::string& name : candidate) pairs.push_back({"", name});
  return pairs;
}

std::array<Listing, 2> listings_of(const std::array<const BuiltFolder*, 2>& builds,
                                   const std::array<std::string, 2>& names) {
  std::array<Image, 2> images;
  std::array<Listing, 2> listings;
  const auto on_each_side = [&](const std::function<void(size_t, const fs::path&)>& work) {
    parallel_for(2, 2, [&](size_t side) {
      try {
        if (!names[side].empty()) work(side, builds[side]->folder / names[side]);
      } catch (const Error& error) {
        fail("cannot read {}: {}", names[side], error.what());
      }
    });
  };
  on_each_side([&](size_t side, const fs::path& file) {
    const std::string& path = builds[side]->own_path;
    images[side] = read_image(
        replace_all(read_file(file, kLargestProgram), path, std::string(path.size(), '/')));
  });
  const std::set<std::string> ambiguous = ambiguous_names(images[0], images[1]);
  on_each_side([&](size_t side, const fs::path& file) {
    listings[side] = list_host_code(images[side], file, ambiguous);
    add_device_code(images[side], listings[side]);
  });
  return listings;
}

void add_changes(std::array<Listing, 2> listings, const std::string& program, CodeChange& change) {
  auto& [reference, candidate] = listings;
  change.data_changed = change.data_changed || reference.data != candidate.data;
  for (auto& [key, before] : reference.functions) {
    ++change.functions;
    change.reference_bytes += before.bytes;
    auto after = candidate.functions.extract(key);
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

bool FunctionChange::comes_before(const FunctionChange& other) const {
  const auto rank = [](const FunctionChange& one) {
    return std::pair(-std::abs(one.growth()), one.candidate_bytes());
  };
  return rank(*this) < rank(other);
}

CodeChange compare_builds(const BuiltFolder& reference, const BuiltFolder& candidate) {
  const auto pairs = in_pairs(programs_in(reference.folder), programs_in(candidate.folder));
  CodeChange change;
  for (const auto& names : pairs) {
    const std::string& name = names[names[0].empty() ? 1 : 0];
    add_changes(listings_of({&reference, &candidate}, names), pairs.size() > 1 ? name : "", change);
  }
  std::ranges::stable_sort(change.changed, &FunctionChange::comes_before);
  return change;
}

}  // namespace assay::diff
