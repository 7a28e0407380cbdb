// $ASSAY_INPUTS: filled once for a benchmark, read by every variant, and changed by none.
#pragma once

#include <optional>
#include <string>

#include "model/capture.h"
#include "model/rule.h"
#include "model/suite.h"
#include "os/tree.h"
#include "rules/project.h"

namespace assay {

class Inputs {
 public:
  // Its folders are `stem` with endings. The benchmark must outlive this.
  Inputs(const Benchmark& benchmark, const fs::path& stem);

  const fs::path& folder() const { return folder_; }

  // Without a `prepare` or a mention in the rule, there is not even a folder.
  bool in_use() const { return in_use_; }

  // Runs `prepare`. A failure is the reference's.
  std::optional<Capture> prepare(const Project& project, const Variant& reference,
                                 const fs::path& log);

  // Whether they are no longer as they were prepared. If so, they are put back if they can be.
  bool undo_changes();

  // Whether a command made the folder although it is not in use.
  bool was_made_unasked() const { return !in_use_ && fs::exists(folder_); }

  // They were changed, and were linked, or too large to keep a copy of.
  bool spoiled() const { return spoiled_; }

  PrivatePath preparation_path() const { return {preparation_.string(), "<prepare>"}; }

  void remove() const;

 private:
  const Benchmark& benchmark_;
  fs::path folder_;
  fs::path preparation_;
  fs::path spare_;
  bool in_use_;
  bool spoiled_ = false;
  TreeStamp stamp_;
  std::string checksum_;
  std::string linked_stamp_;
};

bool mentions_inputs(const Command& command);

}  // namespace assay
