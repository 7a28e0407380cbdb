// Looks into the buffers whose hashes differ. Each side runs once more, and saves those buffers as
// they come to have those hashes, so the values are the very ones that the logs tell of.
#pragma once

#include <filesystem>
#include <functional>

#include "bisect/questions/launch_log.h"
#include "model/check_spec.h"

namespace assay::bisect {

// Runs both sides. The folder holds empty files named BYTES-HASH, and a run fills each one when a
// buffer has that size and hash.
using SaveBuffers = std::function<void(const std::filesystem::path& folder)>;

struct BufferValues {
  std::optional<RecordType> dtype;  // of `from-gpu`
  Policy policy;                    // it applies only to floats
  std::filesystem::path folder;     // for the saved buffers
  SaveBuffers save;
  uint64_t bytes_at_once = 1'000'000'000;

  // Throws Unanswered if a tolerance applies, and a buffer cannot be held against it.
  std::optional<WrongBuffer> first_wrong(std::span<const DifferingBuffer> buffers) const;
};

}  // namespace assay::bisect
