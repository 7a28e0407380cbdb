// $ASSAY_INPUTS: filled once for a benchmark, read by every variant, and changed by none.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "model/capture.h"
#include "model/rule.h"
#include "os/tree.h"

namespace assay {

class Inputs {
 public:
  // Its folders are `stem` with endings.
  Inputs(const Benchmark& benchmark, const fs::path& stem);

  const fs::path& folder() const { return folder_; }

  // Without a `prepare` or a mention in the rule, there is not even a folder.
  bool in_use() const { return in_use_; }

  // Where `prepare` runs.
  const fs::path& preparation() const { return preparation_; }

  // Notes how they are once they have been prepared.
  void remember();

  // Taking turns on the inputs is what tells who changed them.
  std::unique_lock<std::mutex> take_alone() {
    return in_use_ ? std::unique_lock(mutex_) : std::unique_lock<std::mutex>();
  }

  // Whether they are no longer as they were prepared. If so, they are put back if they can be.
  bool undo_changes();

  // Whether a command made the folder although it is not in use.
  bool was_made_unasked() const { return !in_use_ && fs::exists(folder_); }

  // They were changed, and were linked, or too large to keep a copy of.
  bool spoiled() const { return spoiled_; }

  std::vector<PrivatePath> private_paths() const;

  void remove() const;

  std::optional<Capture> failure;  // why no side can have them

 private:
  std::mutex mutex_;
  fs::path folder_;
  fs::path preparation_;
  fs::path spare_;
  bool in_use_;
  std::atomic<bool> spoiled_ = false;
  TreeStamp stamp_;
  std::string checksum_;
  std::string linked_stamp_;
};

bool mentions_inputs(const Command& command);

}  // namespace assay
