#include "store/staged_golden.h"

#include <unistd.h>

#include "base/error.h"
#include "os/checksum.h"
#include "os/file.h"
#include "store/outputs.h"

namespace assay {
namespace {

struct GoldenPlaces {
  GoldenPlaces(const Baselines& baselines, const std::string& path)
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
  const GoldenPlaces places(baselines, golden.path);
  fs::path folder = places.target.parent_path();
  while (!is_present(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || ::access(folder.c_str(), W_OK | X_OK) != 0)
    fail("cannot write {}: {} is no folder that can be written; nothing was changed", golden.path,
         display_path(folder));
  StringSource checksum(places.checksum_now());
  disk.write(places.old_checksum, checksum);
  disk.write(places.staged, *open_output(golden.content));
}

StagedGolden state_of_golden(const Baselines& baselines, const std::string& path) {
  constexpr uint64_t kLongestChecksum = 100;
  const GoldenPlaces places(baselines, path);
  if (!is_present(places.staged)) return StagedGolden::kDone;
  const std::string now = places.checksum_now();
  if (now == file_checksum(places.staged)) return StagedGolden::kDone;
  return now == read_file(places.old_checksum, kLongestChecksum) ? StagedGolden::kToDo
                                                                 : StagedGolden::kOvertaken;
}

void put_golden_in_place(const Baselines& baselines, Disk& disk, const std::string& path) {
  const GoldenPlaces places(baselines, path);
  FileSource content(places.staged);
  disk.remove(places.beside);
  disk.write(places.beside, content);
  if (is_present(places.target))
    fs::permissions(places.beside, fs::status(places.target).permissions());
  disk.rename(places.beside, places.target);
  disk.remove(places.staged);
}

void abandon_golden(const Baselines& baselines, Disk& disk, const std::string& path) {
  disk.remove(GoldenPlaces(baselines, path).beside);
}

}  // namespace assay
