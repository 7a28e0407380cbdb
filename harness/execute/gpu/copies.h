// The output `from-gpu`. All processes of a run add to two files in one folder. `data` has each
// copy to the host as its size, in 8 little-endian bytes, and then its bytes. `notes` has lines:
//
//   start, end         a process began to use CUDA; it exited, and has written all its notes
//   managed, mapped    it had such memory, which the host reads without a copy
//   missed             more bytes came to the host than are in `data`
//   problem TEXT       `data` cannot be trusted
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/environment.h"
#include "model/capture.h"

namespace assay {

constexpr const char* kGpuCopiesVariable = "ASSAY_GPU_COPIES";

class CopyRecording {
 public:
  // Makes the folder, and adds to `env` what has an injected library fill it.
  CopyRecording(std::filesystem::path folder, Environment& env);

  uint64_t bytes() const;

  // After the run, gives the capture its output and its doubts, or a failure. `not_injected` is
  // why the injector could not be loaded, if it could not.
  void add_to(Capture& capture, const std::optional<std::string>& not_injected) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace assay
