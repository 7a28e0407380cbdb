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
void append_utf8(std::string& text, char32_t code);
std::string latin1_to_utf8(std::string_view text);

// The size of the byte-order mark that `bytes` start with, or 0.
size_t byte_order_mark_size(std::string_view bytes);
inline constexpr size_t kLongestByteOrderMark = 3;

// Takes a stream in pieces of any size, removes its byte-order mark, and turns UTF-16 into UTF-8.
class StreamDecoder {
 public:
  // Whether decode() would return further pieces unchanged, so that it can be skipped.
  bool passes_through() const { return encoding_ == Encoding::kBytes; }

  std::string decode(std::string_view piece, bool last);

 private:
  enum class Encoding { kUnknown, kBytes, kUtf16Little, kUtf16Big };

  void read_mark(bool last);
  std::string take_utf16(bool last);

  Encoding encoding_ = Encoding::kUnknown;
  std::string pending_;
};

// A whole file that a person wrote, as UTF-8 with LF line ends. A line that is not UTF-8 is read as
// Latin-1.
std::string decode_document(std::string_view bytes);

}  // namespace assay
