#include "store/staged_golden.h"

#include <unistd.h>

#include "base/error.h"
#include "os/checksum.h"
#include "os/file.h"
#include "os/files.h"
#include "store/outputs.h"

namespace assay {
namespace {

struct GoldenPaths {
  GoldenPaths(const Baselines& baselines, const std::string& path)
      : target(fs::weakly_canonical(baselines.root().parent_path() / path)),
        beside(target.parent_path() / (".assay-" + checksum_of(target.filename().string()))),
        staged(baselines.staging() / "golden" / checksum_of(path)),
        old_checksum(staged.string() + ".old") {}

  std::string checksum_now() const { return is_present(target) ? file_checksum(target) : "none"; }

  fs::path target;
  fs::path beside;  // the source may be on another file system than baselines/
  fs::path staged;
  fs::path old_checksum;
};

}  // namespace

void stage_golden(const Baselines& baselines, Disk& disk, const NewGolden& golden) {
  const GoldenPaths paths(baselines, golden.path);
  fs::path folder = paths.target.parent_path();
  while (!is_present(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || ::access(folder.c_str(), W_OK | X_OK) != 0)
    fail("cannot write {}: {} is no folder that can be written; nothing was changed", golden.path,
         display_path(folder));
  StringSource checksum(paths.checksum_now());
  disk.write(paths.old_checksum, checksum);
  disk.write(paths.staged, *open_output(golden.content));
}

StagedGolden state_of_golden(const Baselines& baselines, const std::string& path) {
  constexpr uint64_t kLongestChecksum = 100;
  const GoldenPaths paths(baselines, path);
  if (!is_present(paths.staged)) return StagedGolden::kDone;
  const std::string now = paths.checksum_now();
  if (now == file_checksum(paths.staged)) return StagedGolden::kDone;
  return now == read_file(paths.old_checksum, kLongestChecksum) ? StagedGolden::kToDo
                                                                : StagedGolden::kSuperseded;
}

void put_golden_in_place(const Baselines& baselines, Disk& disk, const std::string& path) {
  const GoldenPaths paths(baselines, path);
  FileSource content(paths.staged);
  disk.remove(paths.beside);
  disk.write(paths.beside, content);
  if (is_present(paths.target))
    fs::permissions(paths.beside, fs::status(paths.target).permissions());
  disk.rename(paths.beside, paths.target);
  disk.remove(paths.staged);
}

void abandon_golden(const Baselines& baselines, Disk& disk, const std::string& path) {
  disk.remove(GoldenPaths(baselines, path).beside);
}

}  // namespace assay
