// $ASSAY_INPUTS: filled once, read by every variant, and changed by none.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "execute/shared_folder.h"
#include "model/capture.h"
#include "model/rule.h"

namespace assay {

inline constexpr const char* kInputsVariable = "ASSAY_INPUTS";

struct Inputs {
  fs::path stem;        // its folders are this with endings
  bool in_use = false;  // without a `prepare` or a mention in the rule, there is not even a folder
  std::optional<Capture> failure;  // of `prepare`
  SharedFolders shared;            // they, and what links in them lead to
  fs::path log;                    // of `prepare`
  std::vector<PrivatePath> paths;  // that they may mention, beside their own folders
  double seconds = 0;              // that `prepare` took
  double timeout = 0;              // and was given

  fs::path folder() const { return stem.string() + ".inputs"; }
  fs::path preparation() const { return stem.string() + ".prepare"; }
  fs::path spare() const { return stem.string() + ".spare"; }

  // Whether a command made the folder although it is not in use.
  bool was_made_unasked() const { return !in_use && fs::exists(folder()); }

  std::vector<PrivatePath> private_paths() const;
  void remove() const;
};

bool uses_inputs(const Benchmark& benchmark);

}  // namespace assay
