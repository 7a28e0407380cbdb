#include "base/text.h"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "base/encoding.h"

namespace assay {
namespace {

bool is_unprintable(char32_t c) {
  const bool control = (c < 0x20 && c != '\t' && c != '\n') || (c >= 0x7f && c <= 0x9f);
  const bool reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return control || reorders || c == 0xfeff || c == 0xfffe || c == 0xffff;
}

// Insertions, deletions, substitutions and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(old.begin(), old.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(old);
    old.swap(row);
  }
  return old.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (is_letter(c)) c |= 0x20;
  }
  return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  return lines;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto character = first_character(text);
    if (!character) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    } else if (!is_unprintable(character->code)) {
      result += text.substr(0, character->size);
    } else if (character->code < 0x80) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned>(character->code));
    } else {
      result += fmt::format("\\u{:04x}", static_cast<unsigned>(character->code));
    }
    text.remove_prefix(character ? character->size : 1);
  }
  return result;
}

std::string one_line(std::string_view text, size_t limit) {
  text = trim(text);
  const bool cut = text.size() > limit;
  if (cut) text = text.substr(0, character_start(text, limit));
  return printable(replace_all(text, "\n", " ")) + (cut ? "…" : "");
}

std::string without_colours(std::string_view text) {
  std::string plain;
  for (size_t at = 0; (at = text.find("\x1b[")) != text.npos;) {
    const size_t size = colour_code_size(text.substr(at));
    plain += text.substr(0, size > 0 ? at : at + 1);
    text.remove_prefix(at + std::max<size_t>(size, 1));
  }
  return plain.append(text);
}

bool name_less(std::string_view a, std::string_view b) {
  // Takes a run of digits off the text, and returns it without its leading zeros.
  const auto take_number = [](std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    const std::string_view number =
        digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
    return std::pair(number.size(), number);
  };
  std::string_view x = a, y = b;
  while (!x.empty() && !y.empty()) {
    if (is_digit(x[0]) && is_digit(y[0])) {
      if (const auto one = take_number(x), other = take_number(y); one != other) return one < other;
      continue;
    }
    if (x[0] != y[0]) return x < y;
    x.remove_prefix(1);
    y.remove_prefix(1);
  }
  return x.empty() && y.empty() ? a < b : x.empty();
}

std::string short_hash(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a, since std::hash differs between libraries
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return fmt::format("{:08x}", static_cast<uint32_t>(hash ^ (hash >> 32)));
}

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

std::string shell_quote(std::string_view word) {
  const auto plain = [](char c) {
    return is_letter(c) || is_digit(c) || contains("_-+./:,@%", std::string_view(&c, 1));
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::string count_of(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_bytes(uint64_t bytes) {
  auto size = static_cast<double>(bytes);
  for (const char* unit : {"B", "KB", "MB", "GB"}) {
    if (size < 999.5) return fmt::format("{:.3g} {}", size, unit);
    size /= 1000;
  }
  return fmt::format("{:.3g} TB", size);
}

std::string format_seconds(double seconds) {
  if (seconds >= 99.95) return fmt::format("{:.0f} s", seconds);
  for (const char* unit : {"s", "ms", "us"}) {
    if (seconds >= 0.9995 || seconds == 0) return fmt::format("{:.3g} {}", seconds, unit);
    seconds *= 1000;
  }
  return fmt::format("{:.3g} ns", seconds);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
  constexpr size_t kLongestWord = 100;
  if (word.size() > kLongestWord) return "";
  const std::string lower = lower_case(word);
  const std::string* best = nullptr;
  size_t least = word.size() <= 4 ? 2 : 3;
  for (const std::string& option : known) {
    const size_t distance = edit_distance(lower, lower_case(option));
    if (distance < least) {
      least = distance;
      best = &option;
    }
  }
  return best ? fmt::format("; did you mean '{}'?", *best) : "";
}

}  // namespace assay
