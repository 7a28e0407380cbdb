#include "os/fatbin.h"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <optional>

#include "base/little_endian.h"

namespace assay {
namespace {

// The section is a series of these, each followed by its entries.
struct FatbinHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t header_bytes;
  uint64_t bytes;
};

struct FatbinEntry {
  uint16_t kind;
  uint16_t version;
  uint32_t header_bytes;
  uint64_t bytes;
  uint32_t compressed_bytes;
  uint32_t unused[5];  // NOLINT(modernize-avoid-c-arrays): the layout of the file
  uint64_t flags;
  uint64_t reserved;
  uint64_t plain_bytes;
};

std::string_view take_bytes(std::string_view& bytes, uint64_t count) {
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(taken.size());
  return taken;
}

std::optional<std::string> content_of(const FatbinEntry& entry, std::string_view stored) {
  constexpr uint64_t kLz4 = 0x2000;  // the default before CUDA 13
  constexpr uint64_t kZstd = 0x8000;
  constexpr uint64_t kLargestCubin = 1 << 30;
  if ((entry.flags & (kLz4 | kZstd)) == 0) return std::string(stored);
  if (entry.plain_bytes > kLargestCubin) return std::nullopt;
  stored = stored.substr(0, entry.compressed_bytes);
  std::string plain(entry.plain_bytes, '\0');
  const size_t size =  // a failure gives a huge one
      (entry.flags & kLz4) != 0
          ? static_cast<size_t>(LZ4_decompress_safe(stored.data(), plain.data(),
                                                    static_cast<int>(stored.size()),
                                                    static_cast<int>(plain.size())))
          : ZSTD_decompress(plain.data(), plain.size(), stored.data(), stored.size());
  if (size != plain.size()) return std::nullopt;
  return plain;
}

}  // namespace

std::string for_each_cubin(std::string_view section, const std::function<void(std::string)>& take) {
  constexpr std::string_view kMagic = "\x50\xed\x55\xba";
  constexpr uint16_t kCubin = 2;
  std::string others;
  while (true) {
    take_bytes(section, section.find(kMagic));  // the linker pads between objects
    if (section.size() < sizeof(FatbinHeader)) return others;
    const auto header = load_as<FatbinHeader>(section.data());
    take_bytes(section, std::max<size_t>(header.header_bytes, sizeof header));
    const std::string_view fatbin = take_bytes(section, header.bytes);
    bool has_cubin = false;
    for (std::string_view entries = fatbin; entries.size() >= sizeof(FatbinEntry);) {
      const auto entry = load_as<FatbinEntry>(entries.data());
      take_bytes(entries, std::max<size_t>(entry.header_bytes, sizeof entry));
      const std::string_view stored = take_bytes(entries, entry.bytes);
      if (auto cubin = entry.kind == kCubin ? content_of(entry, stored) : std::nullopt) {
        take(std::move(*cubin));
        has_cubin = true;
      }
    }
    if (!has_cubin) others += fatbin;
  }
}

}  // namespace assay
