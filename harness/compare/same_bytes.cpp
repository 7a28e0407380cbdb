#include "compare/same_bytes.h"

#include <atomic>
#include <cstring>

#include "base/parallel.h"

namespace assay {

size_t useful_threads(const ByteSource& source, const Tuning& tuning) {
  // Reading and normalizing take turns, so beyond this more threads would only wait.
  constexpr uint64_t kMostThreads = 8;
  const uint64_t blocks = source.size().value_or(UINT64_MAX) / tuning.block_bytes;
  return std::max<uint64_t>(1, std::min({blocks / 2, kMostThreads, uint64_t{tuning.threads}}));
}

bool known_to_be_same(const ByteSource& expected, const ByteSource& actual, const Tuning& tuning) {
  if (!expected.size() || expected.size() != actual.size()) return false;
  const uint64_t size = *expected.size();
  const size_t threads = useful_threads(expected, tuning);
  const uint64_t stretch = size / threads / tuning.block_bytes * tuning.block_bytes;
  std::atomic<bool> same = true;
  // Each thread takes one stretch of the files, so that the kernel's read-ahead still works.
  parallel_for(threads, threads, [&](size_t part) {
    const uint64_t end = part + 1 == threads ? size : stretch * (part + 1);
    Buffer left;
    Buffer right;
    for (uint64_t at = stretch * part; at < end && same; at += tuning.block_bytes) {
      const size_t bytes = std::min<uint64_t>(tuning.block_bytes, end - at);
      expected.read_at(at, left.room(bytes));
      actual.read_at(at, right.room(bytes));
      if (std::memcmp(left.room(bytes).data(), right.room(bytes).data(), bytes) != 0) same = false;
    }
  });
  return same;
}

}  // namespace assay
