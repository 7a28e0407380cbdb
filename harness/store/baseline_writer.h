// Changes baselines/, one decision at a time, so that a kill or a full disk at any moment leaves
// each baseline whole, and no new one without its decision:
//
//   1. the new baselines, golden files and the decision are written under .staging
//   2. the decision is renamed into the log; from here on it counts
//   3. each baseline and golden file is swapped in
//
// The next writer finishes step 3 for one that was cut short, or discards step 1. It leaves alone
// a baseline that has changed in between.
#pragma once

#include <span>
#include <vector>

#include "store/baselines.h"
#include "store/disk.h"
#include "store/staged_golden.h"

namespace assay {

// Outputs up to this size stay plain, for git diff.
inline constexpr uint64_t kLargestPlainOutput = 1'000'000;

struct NewBaseline {
  BaselineKey key;
  Provenance provenance;
  Outputs outputs;
};

class BaselineWriter {
 public:
  // Waits until no one else reads or writes, and keeps them out for as long as it lives.
  BaselineWriter(const Baselines& baselines, Disk& disk);

  // Saves `added` or, for a prune, removes the baselines that the decision names. Refuses,
  // with nothing logged, if it can tell that step 3 would fail.
  void commit(const Decision& decision, const std::vector<NewBaseline>& added,
              const std::vector<NewGolden>& golden = {});

 private:
  void write_text(const fs::path& path, std::string text);
  void stage(const NewBaseline& baseline, const std::string& decision);
  void check_place_of(const BaselineKey& key) const;
  void finish();
  void swap_in(const BaselineKey& key);
  void take_out(const BaselineKey& key);

  const Baselines& baselines_;
  Disk& disk_;
  FileLock lock_;
};

// Those of `existing` whose folders lie inside that of `key`. `existing` is sorted as by keys().
std::span<const BaselineKey> baselines_inside(const BaselineKey& key,
                                              const std::vector<BaselineKey>& existing);

// One of `existing`, sorted likewise, whose folder lies inside or around that of `key`.
const BaselineKey* overlapping_baseline(const BaselineKey& key,
                                        const std::vector<BaselineKey>& existing);

}  // namespace assay
