// Small string tools that every layer needs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

// A half-open range of bytes in some text.
struct Span {
  size_t begin = 0;
  size_t end = 0;

  bool operator==(const Span&) const = default;
  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
};

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string_view> split(std::string_view text, char separator);

// The lines without their ends, LF or CRLF. A final newline starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

// `text` as valid UTF-8 in which nothing can steer a terminal or break XML: control characters,
// direction overrides and stray bytes become visible escapes. Tabs and newlines stay.
std::string printable(std::string_view text);

// `text` made printable, on one line, and cut with an ellipsis if it is longer than `limit` bytes.
std::string one_line(std::string_view text, size_t limit = 200);

// The size of the terminal colour code that `text` starts with, such as ESC[1;31m, or else 0.
constexpr size_t colour_code_size(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  const size_t end = text.find_first_not_of("0123456789;", 2);
  return end != std::string_view::npos && (text[end] == 'm' || text[end] == 'K') ? end + 1 : 0;
}

// `text` without its colour codes. Other escape sequences stay.
std::string without_colours(std::string_view text);

// The order of names for people: "case2" comes before "case10".
bool name_less(std::string_view a, std::string_view b);

// Eight hexadecimal digits, the same on any machine.
std::string short_hash(std::string_view text);

// A C++ symbol as it is written in the source. Any other stays as it is.
std::string demangled(const std::string& symbol);

// Quotes `word`, if need be, so that bash reads it as one word.
std::string shell_quote(std::string_view word);

// "1 line", "2 lines".
std::string count_of(uint64_t count, std::string_view noun);

// "8 GB", "1.5 MB".
std::string format_bytes(uint64_t bytes);

// "1.25 s", "340 ms", "12.1 us".
std::string format_seconds(double seconds);

// "; did you mean 'x'?" if one of `known` is a near miss for `word`, else nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known);

}  // namespace assay
