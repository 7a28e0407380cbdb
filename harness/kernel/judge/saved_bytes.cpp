#include "kernel/judge/saved_bytes.h"

#include <sys/mman.h>

#include <cstdint>

#include "base/parallel.h"
#include "os/host.h"

namespace assay::kernel {

SavedBytes::SavedBytes(std::string_view bytes)
    : bytes_(std::make_unique_for_overwrite<char[]>(bytes.size())), size_(bytes.size()) {
  constexpr size_t kHugePage = 2 << 20;
  constexpr size_t kPiece = 2 * kHugePage;
  if (size_ > kPiece) {
    const size_t skipped = kHugePage - reinterpret_cast<uintptr_t>(bytes_.get()) % kHugePage;
    ::madvise(bytes_.get() + skipped, size_ - skipped, MADV_HUGEPAGE);
  }
  parallel_for((size_ + kPiece - 1) / kPiece, core_count(), [&](size_t piece) {
    bytes.copy(bytes_.get() + piece * kPiece, kPiece, piece * kPiece);
  });
}

}  // namespace assay::kernel
