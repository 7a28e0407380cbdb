#include "base/encoding.h"

#include <iconv.h>

#include <bit>
#include <cstdint>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kLittleEndianMark = "\xff\xfe";
constexpr std::string_view kBigEndianMark = "\xfe\xff";

constexpr bool is_continuation(char c) { return (c & 0xc0) == 0x80; }
constexpr bool is_surrogate(char32_t code) { return code >= 0xd800 && code < 0xe000; }

// What iconv calls the encoding of `bytes`, by their mark. Null unless that is UTF-16.
const char* utf16_of(std::string_view bytes) {
  if (bytes.starts_with(kLittleEndianMark)) return "UTF-16LE";
  return bytes.starts_with(kBigEndianMark) ? "UTF-16BE" : nullptr;
}

class Iconv {
 public:
  Iconv(const char* from, const char* to) : handle_(::iconv_open(to, from)) {
    if (reinterpret_cast<intptr_t>(handle_) == -1)
      fail("this system's iconv cannot convert {} to {}; install libc's gconv modules", from, to);
  }
  Iconv(const Iconv&) = delete;
  Iconv& operator=(const Iconv&) = delete;
  ~Iconv() { ::iconv_close(handle_); }

  // Moves text from `input` to `output`, up to the first character that is invalid or cut short.
  void convert(std::string_view& input, std::string& output) const {
    // Among UTF-8, UTF-16 and Latin-1, no character more than doubles in size.
    size_t room = 2 * input.size();
    output.resize(output.size() + room);
    char* to = output.data() + output.size() - room;
    char* from = const_cast<char*>(input.data());
    size_t left = input.size();
    ::iconv(handle_, &from, &left, &to, &room);
    input.remove_prefix(input.size() - left);
    output.resize(output.size() - room);
  }

 private:
  iconv_t handle_;
};

}  // namespace

std::optional<Character> first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return Character{lead, 1};
  if (lead < 0xc2 || lead > 0xf4) return std::nullopt;
  const size_t size = static_cast<size_t>(std::countl_one(lead));
  if (text.size() < size) return std::nullopt;
  char32_t code = lead & (0x7fU >> size);
  for (size_t i = 1; i < size; ++i) {
    if (!is_continuation(text[i])) return std::nullopt;
    code = code << 6 | (text[i] & 0x3f);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || code > 0x10ffff || is_surrogate(code)) return std::nullopt;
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

std::string latin1_to_utf8(std::string_view text) {
  thread_local const Iconv latin1("ISO-8859-1", "UTF-8");  // kept, since this is called by the line
  std::string result;
  latin1.convert(text, result);
  return result;
}

size_t byte_order_mark_size(std::string_view bytes) {
  if (bytes.starts_with(kUtf8Mark)) return kUtf8Mark.size();
  return utf16_of(bytes) ? kLittleEndianMark.size() : 0;
}

std::string StreamDecoder::decode(std::string_view piece, bool last) {
  pending_ += piece;
  if (!has_started_) {
    if (pending_.size() < kLongestByteOrderMark && !last) return "";
    has_started_ = true;
    utf16_ = utf16_of(pending_);
    pending_.erase(0, byte_order_mark_size(pending_));
  }
  return utf16_ ? take_utf16(last) : std::exchange(pending_, "");
}

// A unit that is no character is spelled out after a byte that UTF-8 never has, so that different
// files never decode alike.
std::string StreamDecoder::take_utf16(bool last) {
  constexpr size_t kUnit = 2;
  constexpr size_t kSurrogatePair = 2 * kUnit;
  // In slices, so that a file of many such units does not take quadratic time.
  constexpr size_t kSlice = 4096;
  const Iconv utf16(utf16_, "UTF-8");
  std::string text;
  std::string_view rest = pending_;
  while (rest.size() >= (last ? 1 : kUnit)) {
    std::string_view slice = rest.substr(0, kSlice);
    const size_t offered = slice.size();
    utf16.convert(slice, text);
    rest.remove_prefix(offered - slice.size());
    if (slice.size() < offered) continue;
    if (rest.size() < kSurrogatePair && !last) break;
    const std::string_view unit = rest.substr(0, kUnit);
    text += '\xff';
    for (const char byte : unit) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    rest.remove_prefix(unit.size());
  }
  pending_ = std::string(rest);
  return text;
}

std::string encoded_like(std::string_view original, std::string_view text) {
  std::string bytes(original.substr(0, byte_order_mark_size(original)));
  const char* const utf16 = utf16_of(original);
  if (!utf16) return bytes.append(text);
  Iconv("UTF-8", utf16).convert(text, bytes);
  return bytes;
}

std::string decode_document(std::string_view bytes) {
  const std::string decoded = StreamDecoder().decode(bytes, true);
  const bool cr_only = !contains(decoded, "\n");
  const std::string text = cr_only ? replace_all(decoded, "\r", "\n") : decoded;
  std::string result;
  for (const std::string_view line : split_lines(text)) result.append(line).push_back('\n');
  return result;
}

}  // namespace assay
