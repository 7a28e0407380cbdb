// Normalizing as the manual describes it: whole strings, one line after another. It shares no code
// with the real normalizer, which is checked against it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compare/options.h"

namespace assay::slow {

// Stands for a mask's mark, so the outputs must not hold it. It sorts where the real mark does.
inline constexpr char kMark = '\x19';

struct Line {
  std::string text;
  uint64_t number = 0;
};

struct Normalized {
  std::vector<Line> lines;
  std::vector<uint64_t> touched;
  std::optional<size_t> unclosed_scope;
};

std::string byte_order_mark(const std::string& bytes);

// The decoded lines, with their ends. UTF-16 must have no surrogates.
std::vector<std::string> raw_lines(const std::string& bytes);

// What carriage returns part one of those into, without any ends.
std::vector<std::string> lines_in(std::string raw_line);

// Each as the bytes that it has in the line.
std::vector<std::string> characters(const std::string& line);

bool matches(const std::string& pattern, const std::string& line);

Normalized normalize(const std::string& bytes, const Reading& reading);

}  // namespace assay::slow
