#include "base/encoding.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace assay {
namespace {

constexpr bool is_continuation(char c) { return (c & 0xc0) == 0x80; }
constexpr bool is_high_surrogate(char32_t unit) { return unit >= 0xd800 && unit < 0xdc00; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >= 0xdc00 && unit < 0xe000; }

}  // namespace

std::optional<Character> first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return Character{lead, 1};
  if (lead < 0xc2 || lead > 0xf4) return std::nullopt;
  const size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (text.size() < size) return std::nullopt;
  char32_t code = lead & (0x7fU >> size);
  for (size_t i = 1; i < size; ++i) {
    if (!is_continuation(text[i])) return std::nullopt;
    code = code << 6 | (text[i] & 0x3f);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || code > 0x10ffff || is_high_surrogate(code) || is_low_surrogate(code)) {
    return std::nullopt;
  }
  return Character{code, size};
}

size_t character_start(std::string_view text, size_t offset) {
  for (int step = 0; step < 3 && offset > 0 && offset < text.size(); ++step) {
    if (is_continuation(text[offset])) --offset;
  }
  return offset;
}

bool is_ascii(std::string_view text) {
  char bits = 0;
  for (const char c : text) bits |= c;
  return (bits & 0x80) == 0;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const auto character = first_character(text);
    if (!character) return false;
    text.remove_prefix(character->size);
  }
  return true;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  int rest = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff80U >> rest | code >> (6 * rest));
  while (rest-- > 0) text += static_cast<char>(0x80 | (code >> (6 * rest) & 0x3f));
}

std::string latin1_to_utf8(std::string_view text) {
  std::string result;
  for (const char c : text) append_utf8(result, static_cast<unsigned char>(c));
  return result;
}

size_t byte_order_mark_size(std::string_view bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) return 3;
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ? 2 : 0;
}

std::string StreamDecoder::decode(std::string_view piece, bool last) {
  pending_ += piece;
  if (encoding_ == Encoding::kUnknown) read_mark(last);
  if (encoding_ == Encoding::kUnknown) return "";
  return encoding_ == Encoding::kBytes ? std::exchange(pending_, "") : take_utf16(last);
}

void StreamDecoder::read_mark(bool last) {
  if (pending_.size() < kLongestByteOrderMark && !last) return;
  const size_t size = byte_order_mark_size(pending_);
  encoding_ = size != 2               ? Encoding::kBytes
              : pending_[0] == '\xff' ? Encoding::kUtf16Little
                                      : Encoding::kUtf16Big;
  pending_.erase(0, size);
}

// Broken UTF-16 keeps its identity: a lone surrogate is encoded as itself and an odd last byte
// follows a byte that UTF-8 never has, so that different files never decode alike.
std::string StreamDecoder::take_utf16(bool last) {
  const size_t high = encoding_ == Encoding::kUtf16Little ? 1 : 0;
  const auto unit_at = [&](size_t at) -> char32_t {
    return static_cast<unsigned char>(pending_[at + high]) << 8 |
           static_cast<unsigned char>(pending_[at + 1 - high]);
  };
  std::string text;
  size_t at = 0;
  for (; at + 2 <= pending_.size(); at += 2) {
    char32_t code = unit_at(at);
    if (is_high_surrogate(code)) {
      const bool complete = at + 4 <= pending_.size();
      if (!complete && !last) break;
      if (complete && is_low_surrogate(unit_at(at + 2))) {
        at += 2;
        code = 0x10000 + ((code - 0xd800) << 10) + (unit_at(at) - 0xdc00);
      }
    }
    append_utf8(text, code);
  }
  pending_.erase(0, at);
  if (last && !pending_.empty()) text += "\xff" + std::exchange(pending_, "");
  return text;
}

std::string decode_document(std::string_view bytes) {
  const std::string decoded = StreamDecoder().decode(bytes, true);
  const bool cr_only = !contains(decoded, "\n");
  const std::string text = cr_only ? replace_all(decoded, "\r", "\n") : decoded;
  std::string result;
  for (const std::string_view line : split_lines(text)) {
    result += is_utf8(line) ? std::string(line) : latin1_to_utf8(line);
    result += '\n';
  }
  return result;
}

}  // namespace assay
