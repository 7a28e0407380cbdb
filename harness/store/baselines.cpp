#include "store/baselines.h"

#include <algorithm>

#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"
#include "rules/rule_yaml.h"
#include "store/outputs.h"

namespace assay {
namespace {

constexpr uint64_t kLongestStoredYaml = 64'000'000;

void check_saved_file(const OutputFile& file, const std::string& checksum) {
  const std::string shown = display_path(file.path);
  if (!fs::is_regular_file(file.path)) fail("{} is missing", shown);
  Checksum actual;
  const bool same_size = file.compressed || fs::file_size(file.path) == file.size;
  if (!same_size || actual.add(*open_output(file)) != file.size || actual.hex() != checksum) {
    fail("{} does not match its manifest", shown);
  }
}

// A folder without a manifest may be only the way to the baselines of a group of benchmarks.
bool holds_outputs(const fs::path& folder) {
  return std::ranges::any_of(list_folder(folder), [&](const std::string& name) {
    return name == "files" || name == "files.zst" ||
           (name[0] != '.' && !fs::is_directory(folder / name));
  });
}

void find_baselines(const fs::path& folder, std::vector<std::string> parts,
                    std::vector<BaselineKey>& keys) {
  const bool is_baseline = parts.size() >= 3 && fs::is_regular_file(folder / kManifestFile);
  if (is_baseline)
    keys.push_back({parts.front(), join({parts.begin() + 1, parts.end() - 1}, "/"), parts.back()});
  parts.emplace_back();
  for (const std::string& name : list_folder(folder)) {
    const bool is_not_one = name[0] == '.' || (parts.size() == 1 && name == kDecisionsFolder) ||
                            (is_baseline && (name == "files" || name == "files.zst"));
    parts.back() = name;
    if (!is_not_one && fs::is_directory(fs::symlink_status(folder / name)))
      find_baselines(folder / name, parts, keys);
  }
}

}  // namespace

fs::path Baselines::decision_file(const std::string& id) const {
  return root_ / kDecisionsFolder / (id + ".yaml");
}

SavedBaseline Baselines::load(const BaselineKey& key) const {
  std::error_code absent;
  fs::path folder = root_ / key.path();
  if (!fs::exists(folder, absent)) folder = set_aside(key);
  const fs::path manifest_file = folder / kManifestFile;
  SavedBaseline saved;
  try {
    if (!fs::is_regular_file(manifest_file, absent)) {
      if (holds_outputs(folder)) fail("{} is missing", display_path(manifest_file));
      return saved;
    }
    Manifest manifest =
        parse_manifest(read_file(manifest_file, kLongestStoredYaml), display_path(manifest_file));
    saved = {SavedBaseline::State::kWhole, "", manifest.provenance, {.paths = manifest.paths}};
    for (auto& [file, checksum] : manifest.outputs) {
      file.path = folder / file.path;
      check_saved_file(file, checksum);
      saved.outputs.files.push_back(file);
    }
  } catch (const NewerFormat& newer) {
    saved = {SavedBaseline::State::kNewer, newer.what()};
  } catch (const Error& damage) {
    saved = {SavedBaseline::State::kDamaged, one_line(damage.what(), 400), saved.provenance};
  }
  return saved;
}

std::vector<BaselineKey> Baselines::keys() const {
  std::vector<BaselineKey> found;
  find_baselines(root_, {}, found);
  return found;
}

std::vector<Decision> Baselines::decisions(std::vector<std::string>& problems) const {
  std::vector<Decision> all;
  for (const std::string& name : list_folder(root_ / kDecisionsFolder)) {
    if (!name.ends_with(".yaml") || name[0] == '.') continue;
    const fs::path file = root_ / kDecisionsFolder / name;
    try {
      all.push_back(parse_decision(read_file(file, kLongestStoredYaml), display_path(file)));
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
  }
  std::ranges::stable_sort(all, std::greater(), &Decision::when);
  return all;
}

}  // namespace assay
