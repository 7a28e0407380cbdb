// Searches and counts over whole blocks of text, with the widest vector instructions that the
// processor turns out to have.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace assay {

struct NewlineScan {
  uint64_t newlines = 0;
  bool has_either = false;
};

// Counts the newlines, and tells whether either of two other bytes occurs.
NewlineScan scan_newlines(std::string_view text, char one, char other);

uint64_t count_newlines(std::string_view text);

// Whether a line starts with a blank, or is empty.
bool any_line_starts_blank(std::string_view text);

// Blank-separated words.
uint64_t count_words(std::string_view text);

// The offset just past the count-th newline, or the size of `text` if there are fewer.
size_t offset_after_lines(std::string_view text, uint64_t count);

size_t common_prefix_size(std::string_view a, std::string_view b);

enum class NonAscii { kSkip, kStop };

// The first offset at which `literal` occurs, ignoring ASCII case, or the size of `text`. With
// kStop, a byte that is not ASCII is returned if it comes earlier.
size_t find_ignoring_case(std::string_view text, std::string_view literal, NonAscii non_ascii);

// Makes the functions above use the code that any processor can run, so that tests cover it.
void use_portable_scans(bool portable);

}  // namespace assay
