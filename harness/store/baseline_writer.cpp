#include "store/baseline_writer.h"

#include <algorithm>

#include "base/text.h"
#include "compare/steps/normalizer.h"
#include "os/checksum.h"
#include "os/files.h"
#include "os/zstd.h"
#include "store/outputs.h"

namespace assay {
namespace {

constexpr const char* kPendingFile = "pending";

constexpr std::pair<const char*, const char*> kGitFiles[] = {
    {".gitattributes",
     "# Saved outputs are checksummed, so git must not convert their line ends.\n* -text\n"},
    {".gitignore", "# Every saved output belongs in git, whatever its name.\n!*\n/.staging/\n"},
};

FileLock lock_for_writing(const fs::path& root) {
  make_folders(root);
  return {root, FileLock::Kind::kExclusive};
}

// A path of this machine goes into a manifest only if an output has it already.
bool is_mentioned(const std::string& path, const std::vector<OutputFile>& files) {
  return std::ranges::any_of(files, [&](const OutputFile& file) {
    bool found = false;
    try {
      Normalizer().for_each_block(*open_output(file), [&](const Lines& lines) {
        found = contains(lines.text(), path);
        return !found;
      });
    } catch (const BadOutput&) {
      // Not text, and so never normalized.
    }
    return found;
  });
}

fs::path compressed_path_of(const std::string& name) {
  const std::string plain = stored_path_of(name).string();
  const size_t slash = plain.find('/');
  return slash == std::string::npos ? plain + ".zst" : "files.zst" + plain.substr(slash) + ".zst";
}

}  // namespace

BaselineWriter::BaselineWriter(const Baselines& baselines, Disk& disk)
    : baselines_(baselines), disk_(disk), lock_(lock_for_writing(baselines.root())) {
  finish();
}

void BaselineWriter::write_text(const fs::path& path, std::string text) {
  StringSource content(std::move(text));
  disk_.write(path, content);
}

void BaselineWriter::commit(const Decision& decision, const std::vector<NewBaseline>& added) {
  const fs::path staging = baselines_.staging();
  try {
    for (const NewBaseline& baseline : added) stage(baseline, decision.id);
    for (const auto& [name, text] : kGitFiles) {
      if (fs::exists(baselines_.root() / name)) continue;
      write_text(staging / name, text);
      disk_.rename(staging / name, baselines_.root() / name);
    }
    write_text(staging / "decision", decision_yaml(decision));
    write_text(staging / kPendingFile, decision.id);
    disk_.rename(staging / "decision", baselines_.decision_file(decision.id));
  } catch (const std::exception&) {
    if (!fs::exists(baselines_.decision_file(decision.id))) disk_.remove(staging);
    throw;
  }
  finish();
}

void BaselineWriter::stage(const NewBaseline& baseline, const std::string& decision) {
  const fs::path folder = baselines_.staging() / "new" / baseline.key.path();
  Manifest manifest = {.decision = decision, .provenance = baseline.provenance};
  for (const OutputFile& output : baseline.outputs.files) {
    const bool large = output.size > kLargestPlainOutput;
    const OutputFile saved = {output.name,
                              large ? compressed_path_of(output.name) : stored_path_of(output.name),
                              output.size, large};
    Checksum checksum;
    checksum.add(*open_output(output));
    disk_.write(folder / saved.path,
                *(large ? compressed(open_output(output)) : open_output(output)));
    manifest.outputs.push_back({saved, checksum.hex()});
  }
  std::ranges::copy_if(
      baseline.outputs.paths, std::back_inserter(manifest.paths),
      [&](const PrivatePath& entry) { return is_mentioned(entry.path, baseline.outputs.files); });
  write_text(folder / kManifestFile, manifest_yaml(manifest));
}

void BaselineWriter::finish() {
  constexpr uint64_t kLongest = 64'000'000;
  const fs::path staging = baselines_.staging();
  if (!fs::exists(staging)) return;
  if (fs::exists(staging / kPendingFile)) {
    const fs::path file = baselines_.decision_file(read_file(staging / kPendingFile, kLongest));
    if (fs::exists(file)) {
      const Decision decision = parse_decision(read_file(file, kLongest), file.string());
      for (const BaselineChange& change : decision.changes) {
        const fs::path folder = baselines_.root() / change.key.path();
        if (decision.action != Action::kPrune) {
          swap_in(change.key, decision.id);
        } else if (fs::exists(folder)) {
          disk_.rename(folder, staging / "pruned" / checksum_of(change.key.path()));
          std::error_code not_empty;
          for (fs::path above = folder.parent_path(); fs::remove(above, not_empty);)
            above = above.parent_path();
        }
      }
    }
    disk_.remove(staging / kPendingFile);
  }
  disk_.remove(staging);
}

// After an exchange the staged folder holds the old baseline, so its manifest says whether this one
// is still to do.
void BaselineWriter::swap_in(const BaselineKey& key, const std::string& decision) {
  const fs::path staged = baselines_.staging() / "new" / key.path();
  const fs::path folder = baselines_.root() / key.path();
  const fs::path manifest = staged / kManifestFile;
  if (!fs::is_regular_file(manifest) ||
      !contains(read_file(manifest, UINT32_MAX), "decision: " + decision))
    return;
  if (fs::exists(folder)) {
    if (disk_.exchange(staged, folder)) return;
    disk_.rename(folder, baselines_.set_aside(key));
  }
  disk_.rename(staged, folder);
}

const BaselineKey* overlapping_baseline(const BaselineKey& key,
                                        const std::vector<BaselineKey>& existing) {
  const std::string path = key.path();
  const auto found = std::ranges::find_if(existing, [&](const BaselineKey& other) {
    return other.path().starts_with(path + "/") || path.starts_with(other.path() + "/");
  });
  return found == existing.end() ? nullptr : &*found;
}

}  // namespace assay
