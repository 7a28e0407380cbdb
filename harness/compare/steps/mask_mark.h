// What a mask leaves behind. It must be one character to a pattern, and nothing that a program can
// print, although a program can print any byte. So a line has two forms:
//
//   stored    the program's bytes; a mark is kEscape kMarkTag, and a printed kEscape is doubled
//   readable  UTF-8, for RE2; a mark is a surrogate, which valid text never holds
#pragma once

#include <string>
#include <string_view>

namespace assay {

inline constexpr char kEscape = '\x1a';
inline constexpr char kMarkTag = '\x01';
inline constexpr char kNewlineTag = '\x02';  // after kEscape: a line end inside a cell or a string
inline constexpr std::string_view kStoredMark = "\x1a\x01";
static_assert(kStoredMark[0] == kEscape && kStoredMark[1] == kMarkTag);
inline constexpr std::string_view kReadableMark = "\xed\xa0\x80";

// The mark of `rename` spells out its step and its number in tags, each after a kEscape of its own.
// To a pattern, each is a surrogate too.
inline constexpr std::string_view kRenameTags =
    "\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x03\x04\x05";
constexpr bool is_rename_tag(char tag) { return kRenameTags.find(tag) != std::string_view::npos; }

// The mark that `rename` leaves, in its readable form. `step` and `number` count from 1.
std::string rename_mark(size_t step, uint64_t number);

// How a mark is shown to people.
inline constexpr std::string_view kShownMark = "▒";

class ReadableLine {
 public:
  // A line that is not UTF-8 is read as Latin-1.
  explicit ReadableLine(std::string_view stored);
  ReadableLine(const ReadableLine&) = delete;
  ReadableLine& operator=(const ReadableLine&) = delete;

  std::string_view text() const { return text_; }

  // An edited text(), in the stored form and the encoding that the line came in.
  std::string to_stored(std::string_view edited) const;

 private:
  std::string converted_;
  std::string_view text_;
  bool latin1_ = false;
};

// Removes the first mark's text from what a line's marks stand for, and returns it.
inline std::string_view take_masked(std::string_view& masked) {
  const std::string_view text = masked.substr(0, masked.find('\n'));
  masked.remove_prefix(text.size() + 1);
  return text;
}

// Any text as one stored line.
std::string stored_line_of(std::string_view text);

// A stored line as printable text.
std::string shown_line(std::string_view stored);

}  // namespace assay
