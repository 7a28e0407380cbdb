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

struct MadeFiles {
  Names programs;  // and shared libraries
  Names objects;
  Names intermediate;  // objects that hold only a compiler's own code, for link-time optimization
};

bool is_slim_lto(const fs::path& object) {
  return contains(read_file(object, kLargestProgram), std::string_view("\0__gnu_lto_slim\0", 16));
}

MadeFiles files_made_in(const fs::path& folder) {
  constexpr size_t kHeaderBytes = 20;
  MadeFiles made;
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
    if (start.starts_with("BC\xc0\xde")) {
      made.intermediate.push_back(entry.name);
    } else if (kind == Image::Kind::kObject) {
      (is_slim_lto(folder / entry.name) ? made.intermediate : made.objects).push_back(entry.name);
    } else if (kind && !is_probe) {
      made.programs.push_back(entry.name);
    }
  }
  return made;
}

// Without `main`, which each program has of its own.
void add_global_names(const fs::path& folder, const std::string& file,
                      std::set<std::string>& names) {
  try {
    for (const Symbol& symbol : read_image(read_file(folder / file, kLargestProgram)).symbols) {
      if (symbol.file.empty() && symbol.name != "main") names.insert(symbol.name);
    }
  } catch (const Error& error) {
    fail("cannot read {}: {}", file, error.what());
  }
}

// The programs, and the objects of which nothing is in them, such as those of a static library
// beside the tool that generates its source.
Names files_to_read(const fs::path& folder) {
  MadeFiles made = files_made_in(folder);
  if (made.programs.empty() && !made.intermediate.empty())
    fail("{} has no machine code, since it is meant for link-time optimization",
         made.intermediate[0]);
  if (made.programs.empty() || made.objects.empty())
    return made.programs.empty() ? made.objects : made.programs;
  std::set<std::string> linked;
  for (const std::string& program : made.programs) add_global_names(folder, program, linked);
  for (const std::string& object : made.objects) {
    std::set<std::string> own;
    add_global_names(folder, object, own);
    if (!own.empty() &&
        std::ranges::none_of(own, [&](auto& name) { return linked.contains(name); }))
      made.programs.push_back(object);
  }
  return made.programs;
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

bool FunctionChange::comes_before(const FunctionChange& other) const {
  const auto rank = [](const FunctionChange& one) {
    return std::pair(-std::abs(one.growth()), one.candidate_bytes());
  };
  return rank(*this) < rank(other);
}

CodeChange compare_builds(const BuiltFolder& reference, const BuiltFolder& candidate) {
  const auto pairs = in_pairs(files_to_read(reference.folder), files_to_read(candidate.folder));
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
