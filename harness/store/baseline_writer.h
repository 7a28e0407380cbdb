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

// Outputs up to this size are saved uncompressed, so that git diff can show them.
inline constexpr uint64_t kLargestPlainOutput = 1'000'000;

struct NewBaseline {
  BaselineKey key;
  Provenance provenance;
  Outputs outputs;
};

class BaselineWriter {
 public:
  // Waits until no other process reads or writes the baselines, and keeps the others out for as
  // long as the writer lives. It first finishes any decision that was cut short.
  BaselineWriter(const Baselines& baselines, Disk& disk);

  // Saves `added` or, for a prune, removes the baselines that the decision names. If it can tell
  // that step 3 would fail, it throws an Error and logs nothing.
  void commit(const Decision& decision, const std::vector<NewBaseline>& added,
              const std::vector<NewGolden>& golden = {});

 private:
  void write_text(const fs::path& path, std::string text);
  void stage(const NewBaseline& baseline, const std::string& decision);
  void check_replaceable(const BaselineKey& key) const;
  void finish();
  void swap_in(const BaselineKey& key);
  void remove_baseline(const BaselineKey& key);

  const Baselines& baselines_;
  Disk& disk_;
  FileLock lock_;
};

// The baselines of `existing` whose folders lie inside the folder of `key`. `existing` must be
// sorted as Baselines::keys() sorts it.
std::span<const BaselineKey> baselines_inside(const BaselineKey& key,
                                              const std::vector<BaselineKey>& existing);

// A baseline whose folder lies inside or around the folder of `key`, or null. For example, the mode
// `b` of the benchmark `a` overlaps every mode of the benchmark `a/b`. `existing` must be sorted
// too.
const BaselineKey* overlapping_baseline(const BaselineKey& key,
                                        const std::vector<BaselineKey>& existing);

}  // namespace assay
