#include "store/baseline_writer.h"

#include <algorithm>

#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"
#include "os/notice.h"
#include "os/zstd.h"
#include "store/outputs.h"
#include "store/unfinished.h"

namespace assay {
namespace {

constexpr std::pair<const char*, const char*> kGitFiles[] = {
    {".gitattributes",
     "# Saved outputs are checksummed, so git must not convert their line ends.\n* -text\n"},
    {".gitignore", "# Every saved output belongs in git, whatever its name.\n!*\n/.staging/\n"},
};

FileLock lock_for_writing(const fs::path& root) {
  make_folders(root);
  return {root, FileLock::Kind::kExclusive, "another assay"};
}

// "stdout.zst", or "files.zst/NAME.zst". Compressed files have a folder of their own, so that they
// cannot collide with an output whose name ends in ".zst".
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

void BaselineWriter::commit(const Decision& decision, const std::vector<NewBaseline>& added,
                            const std::vector<NewGolden>& golden) {
  const fs::path staging = baselines_.staging();
  try {
    for (const NewBaseline& baseline : added) stage(baseline, decision.id);
    for (const NewGolden& file : golden) stage_golden(baselines_, disk_, file);
    for (const auto& [name, text] : kGitFiles) {
      if (fs::exists(baselines_.root() / name)) continue;
      write_text(staging / name, text);
      disk_.rename(staging / name, baselines_.root() / name);
    }
    write_text(staging / "decision", decision_yaml(decision));
    for (const BaselineChange& change : decision.changes) check_replaceable(change.key);
    write_text(baselines_.pending_file(), pending_text(baselines_, decision));
    disk_.rename(staging / "decision", baselines_.decision_file(decision.id));
  } catch (const std::exception&) {
    if (!fs::exists(baselines_.decision_file(decision.id))) disk_.remove(staging);
    throw;
  }
  finish();
}

void BaselineWriter::stage(const NewBaseline& baseline, const std::string& decision) {
  const fs::path folder = baselines_.staged(baseline.key);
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
  // A path of this machine goes into a manifest only if an output has it already.
  std::ranges::copy_if(
      baseline.outputs.paths, std::back_inserter(manifest.paths),
      [&](const PrivatePath& entry) { return is_mentioned(entry.path, baseline.outputs.files); });
  write_text(folder / kManifestFile, manifest_yaml(manifest));
}

// Throws an Error if a rename could not put this baseline in place or remove it.
void BaselineWriter::check_replaceable(const BaselineKey& key) const {
  const fs::path folder = baselines_.root() / key.path();
  fs::path above = folder.parent_path();
  while (!is_present(above)) above = above.parent_path();
  auto problem = why_not_movable(baselines_.staging(), above);
  if (!problem && is_present(folder)) {
    problem = fs::is_symlink(folder) ? "it is a link, which would be replaced"
                                     : why_not_movable(baselines_.staging(), folder);
  }
  if (problem) fail("cannot change {}: {}; nothing was changed", display_path(folder), *problem);
}

// Does step 3 for the logged decision, if there is one, and removes the staging folder.
void BaselineWriter::finish() {
  if (!is_present(baselines_.staging())) return;
  if (const auto unfinished = find_unfinished(baselines_)) {
    for (const BaselineKey& key : unfinished->to_do) {
      if (unfinished->decision.action == Action::kPrune) {
        remove_baseline(key);
      } else {
        swap_in(key);
      }
    }
    const auto tell_of_superseded = [&](const std::string& path) {
      print_notice(fmt::format(
          "the decision {} was cut short, and {} has changed since, so it stays as it is",
          unfinished->decision.id, path));
    };
    for (const BaselineKey& key : unfinished->superseded)
      tell_of_superseded("baselines/" + key.path());
    for (const std::string& path : unfinished->golden_to_do)
      put_golden_in_place(baselines_, disk_, path);
    for (const std::string& path : unfinished->golden_superseded) {
      abandon_golden(baselines_, disk_, path);
      tell_of_superseded(path);
    }
  }
  disk_.remove(baselines_.pending_file());
  disk_.remove(baselines_.staging());
}

// Where the file system cannot exchange two folders, the old baseline is set aside first. Readers
// look for it there until the new one is in place.
void BaselineWriter::swap_in(const BaselineKey& key) {
  const fs::path folder = baselines_.root() / key.path();
  if (is_present(folder)) {
    if (disk_.exchange(baselines_.staged(key), folder)) return;
    disk_.remove(baselines_.set_aside(key));  // git may have restored what was set aside before
    disk_.rename(folder, baselines_.set_aside(key));
  }
  disk_.rename(baselines_.staged(key), folder);
}

void BaselineWriter::remove_baseline(const BaselineKey& key) {
  const fs::path folder = baselines_.root() / key.path();
  if (!is_present(folder)) return;  // it lay inside another that was pruned
  const fs::path bin = baselines_.staging() / "pruned" / checksum_of(key.path());
  disk_.remove(bin);
  disk_.rename(folder, bin);
  std::error_code not_empty;
  for (fs::path above = folder.parent_path(); fs::remove(above, not_empty);)
    above = above.parent_path();
}

std::span<const BaselineKey> baselines_inside(const BaselineKey& key,
                                              const std::vector<BaselineKey>& existing) {
  constexpr char kAfterSlash = '/' + 1;
  return {std::ranges::lower_bound(existing, key.path() + '/', {}, &BaselineKey::path),
          std::ranges::lower_bound(existing, key.path() + kAfterSlash, {}, &BaselineKey::path)};
}

const BaselineKey* overlapping_baseline(const BaselineKey& key,
                                        const std::vector<BaselineKey>& existing) {
  for (fs::path above = fs::path(key.path()).parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    const auto found = std::ranges::lower_bound(existing, above.string(), {}, &BaselineKey::path);
    if (found != existing.end() && found->path() == above.string()) return &*found;
  }
  const auto inside = baselines_inside(key, existing);
  return inside.empty() ? nullptr : inside.data();
}

}  // namespace assay
