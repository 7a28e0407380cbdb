// fast_float only converts: it would reject "+1.5", stop at Fortran's D, read the start of "info"
// as a number, and turn 1e999 into infinity without a word.
#include "compare/numbers/token.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "base/text.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

constexpr bool is_sign(char c) { return (c == '-') | (c == '+'); }
constexpr bool is_unit_letter(char c) { return is_letter(c) || (c & 0x80) != 0; }
constexpr bool is_word_character(char c) { return is_unit_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_hex_digit(char c) { return is_digit(c) || (is_letter(c) && (c | 0x20) <= 'f'); }

// The size of the UTF-8 punctuation or symbol that `text` starts with, such as ±, × or │; else 0.
// What goes into units and names is left out: µ, superscripts, Ω.
size_t wide_mark_size(std::string_view text) {
  const auto byte = [&](size_t at) {
    return at < text.size() ? static_cast<uint8_t>(text[at]) : 0;
  };
  const auto within = [&](size_t at, int low, int high) {
    return byte(at) >= low && byte(at) <= high;
  };
  if (byte(0) == 0xc2 && within(1, 0xa0, 0xbf)) {
    return contains("\xaa\xb2\xb3\xb5\xb9\xba", text.substr(1, 1)) ? 0 : 2;
  }
  if (byte(0) == 0xc3) return byte(1) == 0x97 || byte(1) == 0xb7 ? 2 : 0;
  const bool is_symbol = byte(0) == 0xe2 && (byte(1) == 0x80 || within(1, 0x86, 0xaf));
  const bool is_east_asian =
      (byte(0) == 0xe3 && byte(1) == 0x80 && byte(2) <= 0x82) ||
      (byte(0) == 0xef && byte(1) == 0xbc && (byte(2) <= 0x8f || within(2, 0x9a, 0x9f)));
  return (is_symbol || is_east_asian) && within(2, 0x80, 0xbf) ? 3 : 0;
}

// Reads the token at `start`, which must be neither a blank nor the end of the line.
class TokenReader {
 public:
  TokenReader(std::string_view line, size_t start)
      : line_(line), start_(start), body_(start + is_sign(line[start])) {}

  Token read() const { return is_digit(at(body_)) ? number() : other_token(); }

 private:
  struct Literal {
    size_t end = 0;
    double value = 0;
  };

  [[gnu::noinline]] Token other_token() const {
    const bool after_dot = body_ > 0 && line_[body_ - 1] == '.';  // as in "time....1.5"
    if (starts_fraction(body_) && !after_dot) return number();
    if (const auto special = nan_or_infinity()) return *special;
    if (const auto imaginary = spaced_imaginary_part()) return *imaginary;
    const std::string_view rest = line_.substr(start_);
    // The digits of a colour code are no number, and its last letter starts no word.
    if (const size_t size = wide_mark_size(rest) + colour_code_size(rest))
      return token(Token::Kind::kMark, start_ + size);
    if (is_word_character(line_[start_])) return token(Token::Kind::kWord, word_end(start_));
    const bool escaped =
        line_[start_] == kEscape &&
        (at(start_ + 1) == kEscape || at(start_ + 1) == kMarkTag || is_rename_tag(at(start_ + 1)));
    return token(Token::Kind::kMark, start_ + 1 + escaped);
  }

  char at(size_t offset) const { return offset < line_.size() ? line_[offset] : ' '; }
  bool starts_fraction(size_t offset) const {
    return at(offset) == '.' && is_digit(at(offset + 1));
  }
  std::string_view body_to(size_t end) const { return Span{body_, end}.of(line_); }

  template <class Test>
  size_t skip(size_t offset, Test test) const {
    while (test(at(offset))) ++offset;
    return offset;
  }

  // "x1.5" and "v1.2.3" are one word each.
  size_t word_end(size_t offset) const {
    for (; is_word_character(at(offset)) || starts_fraction(offset); ++offset) {
      if ((at(offset) & 0x80) != 0 && wide_mark_size(line_.substr(offset)) > 0) break;
    }
    return offset;
  }

  // Past an exponent's sign and digits; `letter` itself if none follow it.
  size_t exponent_end(size_t letter) const {
    const size_t digits = letter + 1 + is_sign(at(letter + 1));
    return is_digit(at(digits)) ? skip(digits, is_digit) : letter;
  }

  Token token(Token::Kind kind, size_t end, double magnitude = 0) const {
    // Signs are as good as random, so a branch on them would be mispredicted half the time.
    const uint64_t sign = uint64_t{line_[start_] == '-'} << 63;
    return {kind,
            {line_.data() + start_, end - start_},
            std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) | sign)};
  }

  Token number() const {
    Literal literal;
    const char* const first = line_.data();
    literal.end = static_cast<size_t>(
        fast_float::from_chars(first + body_, first + line_.size(), literal.value).ptr - first);
    const size_t digits_end = skip(body_, is_digit);
    if (is_blank(at(literal.end)) && std::isnormal(literal.value)) [[likely]] {
      const auto kind = digits_end == literal.end ? Token::Kind::kInteger : Token::Kind::kFloat;
      return token(kind, literal.end, literal.value);
    }
    return unusual_number(literal, digits_end);
  }

  [[gnu::noinline]] Token unusual_number(Literal literal, size_t digits_end) const {
    if (const auto hex = hex_float()) return *hex;
    if (at(digits_end) == '.' && at(digits_end + 1) == '.') literal.end = digits_end;  // "1..5"
    read_fortran_exponent(literal);
    read_bare_exponent(literal, digits_end);
    const size_t end = word_end(literal.end);
    const bool has_unit = starts_fraction(digits_end) &&
                          std::ranges::all_of(Span{literal.end, end}.of(line_), is_unit_letter);
    if (end > literal.end && !has_unit && !is_imaginary_unit(literal.end))
      return token(Token::Kind::kWord, end);
    if (literal.end == digits_end) return token(Token::Kind::kInteger, literal.end, literal.value);
    if (!fits_a_double(literal)) return token(Token::Kind::kWord, end);
    return token(Token::Kind::kFloat, literal.end, literal.value);
  }

  // False for a literal that overflows or underflows, such as 1e999 and 1e-999.
  bool fits_a_double(const Literal& literal) const {
    if (literal.value != 0) return std::isfinite(literal.value);
    const std::string_view body = body_to(literal.end);
    return body.find_first_of("123456789") >= body.find_first_of("eEdD+-");
  }

  // Reads the D exponent of 1.0D+03. Fortran writes a point or a sign with it, so a hash such as
  // 12d3 stays a word.
  void read_fortran_exponent(Literal& literal) const {
    const std::string_view mantissa = body_to(literal.end);
    if ((at(literal.end) | 0x20) != 'd' || mantissa.find_first_of("eE") != std::string_view::npos ||
        !(contains(mantissa, ".") || is_sign(at(literal.end + 1)))) {
      return;
    }
    literal.end = exponent_end(literal.end);
    if (literal.end == body_ + mantissa.size()) return;
    std::string text(body_to(literal.end));
    text[mantissa.size()] = 'e';
    fast_float::from_chars(text.data(), text.data() + text.size(), literal.value);
  }

  // Fortran drops the E from an exponent of three digits: 0.4321000-104.
  void read_bare_exponent(Literal& literal, size_t point) const {
    constexpr size_t kFewestDecimals = 4;
    const size_t sign = literal.end;
    const size_t end = sign + 4;
    if (!is_sign(at(sign)) || at(point) != '.' || sign < point + 1 + kFewestDecimals ||
        skip(point + 1, is_digit) != sign || skip(sign + 1, is_digit) != end || at(end) == '.' ||
        word_end(end) > end) {
      return;
    }
    literal.end = end;
    const std::string text = std::string(body_to(end)).insert(sign - body_, "e");
    fast_float::from_chars(text.data(), text.data() + text.size(), literal.value);
  }

  bool is_imaginary_unit(size_t offset) const {
    const char letter = static_cast<char>(at(offset) | 0x20);
    if (letter != 'i' && letter != 'j') return false;
    const size_t size = word_end(offset) - offset;
    return size == 1 || (size == 2 && line_.substr(offset, 2) == "im");
  }

  // The "- 3e-17" of "1.5 - 3e-17 i".
  std::optional<Token> spaced_imaginary_part() const {
    const size_t digits = line_.find_first_not_of(' ', body_);
    if (body_ == start_ || digits == body_ || !is_digit(at(digits))) return std::nullopt;
    const Token part = TokenReader(line_, digits).number();
    const size_t end = digits + part.text.size();
    const size_t unit = end + (at(end) == ' ' || at(end) == '*');
    if (!part.is_number() || !is_imaginary_unit(unit)) return std::nullopt;
    return token(part.kind, end, part.value);
  }

  // Reads a hexadecimal float such as 0x1.8p3. The exponent is required, since 0x7ffe10 is an
  // address.
  std::optional<Token> hex_float() const {
    if (at(body_) != '0' || (at(body_ + 1) | 0x20) != 'x') return std::nullopt;
    if (!is_hex_digit(at(body_ + 2 + (at(body_ + 2) == '.')))) return std::nullopt;
    size_t letter = skip(body_ + 2, is_hex_digit);
    if (at(letter) == '.') letter = skip(letter + 1, is_hex_digit);
    const size_t end = exponent_end(letter);
    if ((at(letter) | 0x20) != 'p' || end == letter) return std::nullopt;
    double value = 0;
    const char* const stop = line_.data() + end;
    const auto result =
        std::from_chars(line_.data() + body_ + 2, stop, value, std::chars_format::hex);
    if (result.ec != std::errc() || result.ptr != stop || word_end(end) > end) {
      return token(Token::Kind::kWord, word_end(end));
    }
    return token(Token::Kind::kFloat, end, value);
  }

  std::optional<Token> nan_or_infinity() const {
    const char initial = static_cast<char>(at(body_) | 0x20);
    if (initial != 'n' && initial != 'i') return std::nullopt;
    size_t end = word_end(body_);
    // Python's "1+nanj" and Octave's "1 + NaNi".
    const bool is_imaginary = end == body_ + 4 && is_imaginary_unit(end - 1) &&
                              (body_ > start_ || contains("nanj infj NaNi Infi", body_to(end)));
    end -= is_imaginary;
    const std::string word = lower_case(body_to(end).substr(0, sizeof "infinity"));
    if (word == "inf" || word == "infinity") return token(Token::Kind::kFloat, end, HUGE_VAL);
    if (word != "nan") return std::nullopt;
    constexpr std::string_view kWindowsSuffix = "(ind)";
    if (lower_case(line_.substr(end, kWindowsSuffix.size())) == kWindowsSuffix) {
      end += kWindowsSuffix.size();
    }
    return token(Token::Kind::kFloat, end, std::numeric_limits<double>::quiet_NaN());
  }

  std::string_view line_;
  size_t start_;
  size_t body_;  // past a sign
};

}  // namespace

[[gnu::flatten]] Token next_token(std::string_view line, size_t& at) {
  while (at < line.size() && is_blank(line[at])) ++at;
  // With a single return the token is built in place; copying it would stall on its fresh fields.
  const Token token =
      at == line.size() ? Token{Token::Kind::kEnd, line.substr(at)} : TokenReader(line, at).read();
  at += token.text.size();
  return token;
}

size_t token_boundary_before(std::string_view line, size_t offset) {
  const auto word_start = [&](size_t at) {
    while (at > 0 && !is_blank(line[at - 1])) --at;
    return at;
  };
  const auto spaces_start = [&](size_t at) {
    while (at > 0 && line[at - 1] == ' ') --at;
    return at;
  };
  const auto follows_sign = [&](size_t at) { return at > 0 && is_sign(line[at - 1]); };
  while (true) {
    offset = word_start(offset);
    const size_t earlier = spaces_start(offset);
    if (earlier == offset ||
        (!follows_sign(earlier) && !follows_sign(spaces_start(word_start(earlier))))) {
      return offset;
    }
    offset = earlier;
  }
}

Token as_one_number(std::string_view text) {
  size_t at = 0;
  const Token token = next_token(text, at);
  return token.is_number() && token.text.size() == text.size() ? token
                                                               : Token{Token::Kind::kWord, text};
}

uint64_t count_numbers_in(std::string_view text) {
  uint64_t count = 0;
  for (size_t at = 0; at < text.size();) count += next_token(text, at).is_number();
  return count;
}

}  // namespace assay
