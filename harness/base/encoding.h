// The encodings in which people and programs save text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay {

struct Character {
  char32_t code;
  size_t size;
};

// The character that `text` starts with, if it starts with valid UTF-8.
std::optional<Character> first_character(std::string_view text);

// Moves `offset` back to where its character starts.
size_t character_start(std::string_view text, size_t offset);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);
std::string latin1_to_utf8(std::string_view text);

// The size of the byte-order mark that `bytes` start with, or 0.
size_t byte_order_mark_size(std::string_view bytes);
inline constexpr size_t kLongestByteOrderMark = 3;

// Takes a stream in pieces of any size, removes its byte-order mark, and turns UTF-16 into UTF-8.
class StreamDecoder {
 public:
  // Whether decode() would return further pieces unchanged, so that it can be skipped.
  bool passes_through() const { return has_started_ && !utf16_; }

  std::string decode(std::string_view piece, bool last);

 private:
  std::string take_utf16(bool last);

  bool has_started_ = false;     // enough has come to tell whether there is a mark
  const char* utf16_ = nullptr;  // iconv's name for the encoding, if the mark was that of UTF-16
  std::string pending_;
};

// Encodes the UTF-8 `text` in the encoding of `original`, with the same byte-order mark. UTF-16
// output ends at the first byte that is not UTF-8.
std::string encoded_like(std::string_view original, std::string_view text);

// A whole file that a person wrote, with LF line ends. Only a byte-order mark tells its encoding:
// without one, its bytes stay as they are.
std::string decode_document(std::string_view bytes);

}  // namespace assay
