#include "store/unfinished.h"

#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"
#include "store/staged_golden.h"

namespace assay {
namespace {

std::string manifest_text_in(const fs::path& folder) {
  const fs::path file = folder / kManifestFile;
  return type_at(file) == fs::file_type::regular ? read_file(file, kLongestStoredYaml) : "";
}

// A manifest names its decision and has its outputs' checksums, so its own checksum changes
// whenever the baseline does.
std::string fingerprint_of(const Baselines& baselines, const BaselineKey& key) {
  return checksum_of(manifest_text_in(baselines.folder_of(key)));
}

// Whether the decision's change to this baseline has been made. That the staged folder exists does
// not tell, because after an exchange it holds the old baseline.
bool is_done(const Baselines& baselines, const Decision& decision, const BaselineKey& key) {
  if (decision.action == Action::kPrune) return !is_present(baselines.root() / key.path());
  return !contains(manifest_text_in(baselines.staged(key)), "decision: " + decision.id);
}

// Whether the baseline is from before the decision, for a pending file of assay 0.1, which has no
// checksums. A baseline that cannot be dated counts as newer.
bool is_older(const Baselines& baselines, const BaselineKey& key, const Decision& decision) {
  const std::string manifest = manifest_text_in(baselines.folder_of(key));
  try {
    return manifest.empty() ||
           baselines.decision(parse_manifest(manifest, kManifestFile).decision).when <
               decision.when;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string pending_text(const Baselines& baselines, const Decision& decision) {
  std::string text = decision.id;
  for (const BaselineChange& change : decision.changes)
    text += "\n" + fingerprint_of(baselines, change.key);
  return text;
}

std::optional<UnfinishedDecision> find_unfinished(const Baselines& baselines) {
  if (!is_present(baselines.pending_file())) return std::nullopt;
  const std::string text = read_file(baselines.pending_file(), kLongestStoredYaml);
  const std::vector<std::string_view> lines = split_lines(text);
  if (lines.empty() || !is_present(baselines.decision_file(std::string(lines[0]))))
    return std::nullopt;

  UnfinishedDecision found = {baselines.decision(std::string(lines[0]))};
  const std::vector<BaselineChange>& changes = found.decision.changes;
  for (size_t i = 0; i < changes.size(); ++i) {
    for (const std::string& path : changes[i].golden) {
      const StagedGolden state = state_of_golden(baselines, path);
      if (state == StagedGolden::kToDo) found.golden_to_do.insert(path);
      if (state == StagedGolden::kSuperseded) found.golden_superseded.insert(path);
    }
    const BaselineKey& key = changes[i].key;
    if (is_done(baselines, found.decision, key)) continue;
    const bool is_as_it_was = lines.size() == changes.size() + 1
                                  ? lines[i + 1] == fingerprint_of(baselines, key)
                                  : is_older(baselines, key, found.decision);
    (is_as_it_was ? found.to_do : found.superseded).push_back(key);
  }
  return found;
}

}  // namespace assay
