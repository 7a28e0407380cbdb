#include "store/baselines.h"

#include <algorithm>

#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"
#include "rules/rule_yaml.h"
#include "store/outputs.h"

namespace assay {
namespace {

void check_saved_file(const OutputFile& file, const std::string& checksum) {
  const std::string shown = display_path(file.path);
  if (type_at(file.path) != fs::file_type::regular) fail("{} is missing", shown);
  Checksum actual;
  const bool same_size = file.compressed || fs::file_size(file.path) == file.size;
  if (!same_size || actual.add(*open_output(file)) != file.size || actual.hex() != checksum) {
    fail("{} does not match its manifest", shown);
  }
}

// Tells a baseline that has lost its manifest from a folder that only leads to other baselines.
bool holds_outputs(const fs::path& folder) {
  return std::ranges::any_of(list_folder(folder), [&](const std::string& name) {
    return name == "files" || name == "files.zst" ||
           (name[0] != '.' && type_at(folder / name) != fs::file_type::directory);
  });
}

// Whether the link points to a folder above itself, so that following it would never end.
bool leads_back_up(const fs::path& link) {
  for (fs::path above = link.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (fs::equivalent(above, link)) return true;
  }
  return fs::equivalent("/", link);
}

// `parts` is the path from baselines/ to `folder`. A baseline's is SET/BENCHMARK/MODE, where the
// benchmark's name may hold slashes.
void find_baselines(const fs::path& folder, std::vector<std::string> parts,
                    std::vector<BaselineKey>& keys) {
  const bool is_baseline =
      parts.size() >= 3 && type_at(folder / kManifestFile) == fs::file_type::regular;
  if (is_baseline)
    keys.push_back({parts.front(), join({parts.begin() + 1, parts.end() - 1}, "/"), parts.back()});
  parts.emplace_back();
  for (const std::string& name : list_folder(folder)) {
    const bool is_skipped = name[0] == '.' || (parts.size() == 1 && name == kDecisionsFolder) ||
                            (is_baseline && (name == "files" || name == "files.zst"));
    parts.back() = name;
    const fs::path below = folder / name;
    if (is_skipped || type_at(below) != fs::file_type::directory) continue;
    if (!fs::is_symlink(below) || !leads_back_up(below)) find_baselines(below, parts, keys);
  }
}

}  // namespace

fs::path Baselines::decision_file(const std::string& id) const {
  return root_ / kDecisionsFolder / (id + ".yaml");
}

fs::path Baselines::folder_of(const BaselineKey& key) const {
  const fs::path folder = root_ / key.path();
  return is_present(folder) || !is_present(set_aside(key)) ? folder : set_aside(key);
}

SavedBaseline Baselines::load(const BaselineKey& key) const {
  const fs::path folder = folder_of(key);
  const fs::path manifest_file = folder / kManifestFile;
  SavedBaseline saved;
  try {
    if (type_at(manifest_file) != fs::file_type::regular) {
      if (holds_outputs(folder)) fail("{} is missing", display_path(manifest_file));
      return saved;
    }
    Manifest manifest =
        parse_manifest(read_file(manifest_file, kLongestStoredYaml), display_path(manifest_file));
    saved = {.state = SavedBaseline::State::kWhole,
             .provenance = manifest.provenance,
             .outputs = {.paths = manifest.paths},
             .decision = manifest.decision};
    for (auto& [file, checksum] : manifest.outputs) {
      file.path = folder / file.path;
      check_saved_file(file, checksum);
      saved.outputs.files.push_back(file);
    }
  } catch (const SystemError&) {
    throw;
  } catch (const NewerFormat& newer) {
    saved = {SavedBaseline::State::kNewer, newer.what()};
  } catch (const Error& damage) {
    saved = {SavedBaseline::State::kDamaged, one_line(damage.what(), 400), saved.provenance};
  }
  return saved;
}

std::vector<BaselineKey> Baselines::keys() const {
  std::vector<BaselineKey> found;
  if (is_present(root_)) find_baselines(root_, {}, found);
  std::ranges::sort(found, {}, &BaselineKey::path);
  return found;
}

bool Baselines::is_behind_link(const BaselineKey& key) const {
  for (fs::path path = key.path(); !path.empty(); path = path.parent_path()) {
    if (fs::is_symlink(root_ / path)) return true;
  }
  return false;
}

Decision Baselines::decision(const std::string& id) const {
  const fs::path file = decision_file(id);
  return parse_decision(read_file(file, kLongestStoredYaml), display_path(file));
}

std::vector<Decision> Baselines::decisions(std::vector<std::string>& problems) const {
  std::vector<Decision> all;
  if (!is_present(root_ / kDecisionsFolder)) return all;
  for (const std::string& name : list_folder(root_ / kDecisionsFolder)) {
    if (!name.ends_with(".yaml") || name[0] == '.') continue;
    try {
      all.push_back(decision(fs::path(name).stem()));
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
  }
  std::ranges::stable_sort(all, std::greater(), &Decision::when);
  return all;
}

}  // namespace assay
