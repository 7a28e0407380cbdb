// Each scan is written once, over masks that have a bit for each of 64 bytes. Only the making of
// the masks depends on the instruction set.
#include "compare/steps/scan.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>

#include "base/text.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace assay {
namespace {

constexpr size_t kStride = 64;
constexpr char kCaseBit = 0x20;

struct PortableMasks {
  using Bytes = unsigned char __attribute__((vector_size(16)));

  static Bytes load(const char* at) {
    Bytes bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    return bytes;
  }

  template <class Test>
  static uint64_t gather(Test test) {
    static_assert(std::endian::native == std::endian::little);
    uint64_t mask = 0;
    for (size_t at = 0; at < kStride; at += sizeof(Bytes)) {
      const auto halves = std::bit_cast<std::array<uint64_t, 2>>(test(at));
      for (size_t half = 0; half < 2; ++half) {
        // The product has the low bit of each of the eight bytes in its top byte.
        mask |= ((halves[half] & 0x0101010101010101) * 0x0102040810204080 >> 56) << (at + 8 * half);
      }
    }
    return mask;
  }

  static uint64_t equal(const char* text, char byte, char ignored_bits = 0) {
    const auto ignored = static_cast<unsigned char>(ignored_bits);
    const auto wanted = static_cast<unsigned char>(byte | ignored_bits);
    return gather([&](size_t at) { return (load(text + at) | ignored) == wanted; });
  }
  static uint64_t same(const char* a, const char* b) {
    return gather([&](size_t at) { return load(a + at) == load(b + at); });
  }
  static uint64_t non_ascii(const char* text) {
    return gather([&](size_t at) { return load(text + at) >= 0x80; });
  }
  static uint64_t blank(const char* text) {
    return gather([&](size_t at) { return (load(text + at) == ' ') | (load(text + at) - 9 < 5); });
  }
};

#ifdef __x86_64__
#define ASSAY_AVX2 __attribute__((target("avx2,popcnt,bmi")))

struct Avx2Masks {
  ASSAY_AVX2 static __m256i load(const char* at) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
  }
  ASSAY_AVX2 static uint64_t pack(__m256i low, __m256i high) {
    return static_cast<uint32_t>(_mm256_movemask_epi8(low)) |
           uint64_t{static_cast<uint32_t>(_mm256_movemask_epi8(high))} << 32;
  }
  ASSAY_AVX2 static __m256i blanks_in(__m256i bytes) {
    // Look each byte up by its low four bits, in a table that has only the blanks.
    const __m256i table = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, bytes), bytes);
  }

  ASSAY_AVX2 static uint64_t equal(const char* text, char byte, char ignored_bits = 0) {
    const __m256i ignored = _mm256_set1_epi8(ignored_bits);
    const __m256i wanted = _mm256_set1_epi8(static_cast<char>(byte | ignored_bits));
    return pack(_mm256_cmpeq_epi8(load(text) | ignored, wanted),
                _mm256_cmpeq_epi8(load(text + 32) | ignored, wanted));
  }
  ASSAY_AVX2 static uint64_t same(const char* a, const char* b) {
    return pack(_mm256_cmpeq_epi8(load(a), load(b)), _mm256_cmpeq_epi8(load(a + 32), load(b + 32)));
  }
  ASSAY_AVX2 static uint64_t non_ascii(const char* text) {
    return pack(load(text), load(text + 32));
  }
  ASSAY_AVX2 static uint64_t blank(const char* text) {
    return pack(blanks_in(load(text)), blanks_in(load(text + 32)));
  }
};

template <class Scan>
ASSAY_AVX2 __attribute__((flatten)) auto scan_with_avx2(Scan scan) {
  return scan(Avx2Masks());
}
#endif

std::atomic<bool> portable_scans = false;

template <class Scan>
auto with_best_masks(Scan scan) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && !portable_scans.load(std::memory_order_relaxed)) {
    return scan_with_avx2(scan);
  }
#endif
  return scan(PortableMasks());
}

// Letters are rare in the logs that are large, so they make the best bytes to look for.
std::pair<size_t, size_t> probes_for(std::string_view literal) {
  const auto is_rare = [](char c) { return is_letter(c) && (c | kCaseBit) != 'e'; };
  const auto first = std::find_if(literal.begin(), literal.end(), is_rare);
  const auto last = std::find_if(literal.rbegin(), literal.rend(), is_rare);
  if (std::count_if(literal.begin(), literal.end(), is_rare) < 2) return {0, literal.size() - 1};
  return {first - literal.begin(), literal.rend() - last - 1};
}

bool starts_ignoring_case(std::string_view text, std::string_view literal) {
  return text.size() >= literal.size() &&
         std::equal(literal.begin(), literal.end(), text.begin(),
                    [](char a, char b) { return a == b || (is_letter(a) && (a ^ b) == kCaseBit); });
}

}  // namespace

NewlineScan scan_newlines(std::string_view text, char one, char other) {
  return with_best_masks([=](auto masks) {
    uint64_t newlines = 0;
    uint64_t either = 0;
    size_t at = 0;
    for (; at + kStride <= text.size(); at += kStride) {
      newlines += std::popcount(masks.equal(text.data() + at, '\n'));
      either |= masks.equal(text.data() + at, one) | masks.equal(text.data() + at, other);
    }
    for (; at < text.size(); ++at) {
      newlines += text[at] == '\n';
      either |= text[at] == one || text[at] == other;
    }
    return NewlineScan{newlines, either != 0};
  });
}

uint64_t count_newlines(std::string_view text) {
  return with_best_masks([=](auto masks) {
    uint64_t count = 0;
    size_t at = 0;
    for (; at + kStride <= text.size(); at += kStride) {
      count += std::popcount(masks.equal(text.data() + at, '\n'));
    }
    for (; at < text.size(); ++at) count += text[at] == '\n';
    return count;
  });
}

bool any_line_starts_blank(std::string_view text) {
  return with_best_masks([=](auto masks) {
    uint64_t found = 0;
    uint64_t at_start = 1;
    size_t at = 0;
    for (; at + kStride <= text.size(); at += kStride) {
      const char* const here = text.data() + at;
      const uint64_t newlines = masks.equal(here, '\n');
      found |= (newlines << 1 | at_start) & masks.blank(here);
      at_start = newlines >> 63;
    }
    for (; at < text.size(); ++at) {
      found |= at_start && is_blank(text[at]);
      at_start = text[at] == '\n';
    }
    return found != 0;
  });
}

uint64_t count_words(std::string_view text) {
  return with_best_masks([=](auto masks) {
    uint64_t count = 0;
    uint64_t after_blank = 1;
    size_t at = 0;
    for (; at + kStride <= text.size(); at += kStride) {
      const uint64_t blanks = masks.blank(text.data() + at);
      count += std::popcount(~blanks & (blanks << 1 | after_blank));
      after_blank = blanks >> 63;
    }
    for (; at < text.size(); ++at) {
      count += after_blank && !is_blank(text[at]);
      after_blank = is_blank(text[at]);
    }
    return count;
  });
}

size_t offset_after_lines(std::string_view text, uint64_t count) {
  return with_best_masks([=](auto masks) {
    uint64_t left = count;
    size_t at = 0;
    for (; at + kStride <= text.size(); at += kStride) {
      const auto here = static_cast<uint64_t>(std::popcount(masks.equal(text.data() + at, '\n')));
      if (here >= left) break;
      left -= here;
    }
    for (; at < text.size() && left > 0; ++at) left -= text[at] == '\n';
    return at;
  });
}

size_t common_prefix_size(std::string_view a, std::string_view b) {
  const size_t size = std::min(a.size(), b.size());
  return with_best_masks([=](auto masks) {
    size_t at = 0;
    for (; at + kStride <= size; at += kStride) {
      const uint64_t differing = ~masks.same(a.data() + at, b.data() + at);
      if (differing != 0) return at + std::countr_zero(differing);
    }
    while (at < size && a[at] == b[at]) ++at;
    return at;
  });
}

size_t find_ignoring_case(std::string_view text, std::string_view literal, NonAscii non_ascii) {
  const std::pair<size_t, size_t> probes = probes_for(literal);
  const bool stops = non_ascii == NonAscii::kStop;
  const auto is_hit = [=](size_t at) {
    return (stops && (text[at] & 0x80) != 0) || starts_ignoring_case(text.substr(at), literal);
  };
  return with_best_masks([=](auto masks) {
    const char first = literal[probes.first];
    const char second = literal[probes.second];
    size_t at = 0;
    for (; at + kStride + literal.size() <= text.size(); at += kStride) {
      const char* const here = text.data() + at;
      uint64_t hits = masks.equal(here + probes.first, first, kCaseBit) &
                      masks.equal(here + probes.second, second, kCaseBit);
      if (stops) hits |= masks.non_ascii(here);
      for (; hits != 0; hits &= hits - 1) {
        if (is_hit(at + std::countr_zero(hits))) return at + std::countr_zero(hits);
      }
    }
    while (at < text.size() && !is_hit(at)) ++at;
    return at;
  });
}

void use_portable_scans(bool portable) { portable_scans = portable; }

}  // namespace assay
