#include "audit/mutants/source_tokens.h"

#include <algorithm>
#include <array>
#include <utility>

namespace assay {
namespace {

constexpr bool is_of_identifier(char c) {
  return is_name_character(c) || c == '$' || (c & 0x80) != 0;
}

class SourceScanner {
 public:
  explicit SourceScanner(std::string_view source) : source_(source) {}

  std::vector<SourceToken> scan() const {
    std::vector<SourceToken> tokens;
    int line = 1;
    bool starts_line = true;
    bool in_directive = false;
    bool after_directive = false;
    for (size_t at = source_.starts_with("\xef\xbb\xbf") ? 3 : 0; at < source_.size();) {
      size_t end = end_of_gap(at);
      if (source_[at] == '\n') {
        starts_line = true;
        in_directive = false;
      } else if (end == at) {
        if (std::exchange(starts_line, false) && source_[at] == '#') {
          in_directive = after_directive = true;
        }
        SourceToken token = token_at(at);
        end = token.span.end;
        token.line = line;
        if (!in_directive) {
          token.after_directive = std::exchange(after_directive, false);
          tokens.push_back(token);
        }
      }
      line += static_cast<int>(std::ranges::count(Span{at, end}.of(source_), '\n'));
      at = end;
    }
    return tokens;
  }

 private:
  char at_offset(size_t at) const { return at < source_.size() ? source_[at] : '\n'; }

  size_t past(std::string_view closer, size_t from) const {
    const size_t found = source_.find(closer, from);
    return found == std::string_view::npos ? source_.size() : found + closer.size();
  }

  // Past a backslash that joins two lines, if there is one here.
  size_t past_splice(size_t at) const {
    const std::string_view rest = source_.substr(at);
    if (rest.starts_with("\\\n")) return at + 2;
    return rest.starts_with("\\\r\n") ? at + 3 : at;
  }

  // Past one blank or comment.
  size_t end_of_gap(size_t at) const {
    const std::string_view rest = source_.substr(at);
    if (rest.starts_with("/*")) return past("*/", at + 2);
    if (!rest.starts_with("//")) return is_blank(rest[0]) ? at + 1 : past_splice(at);
    while (at_offset(at) != '\n') at = std::max(at + 1, past_splice(at));
    return at;
  }

  // An apostrophe under `#if 0` may never be closed, so a line end closes it too.
  size_t end_of_quoted(size_t open) const {
    size_t at = open + 1;
    while (at_offset(at) != source_[open] && at_offset(at) != '\n') {
      at = source_[at] == '\\' ? std::max(at + 2, past_splice(at)) : at + 1;
    }
    return std::min(at + (at_offset(at) != '\n'), source_.size());
  }

  size_t end_of_number(size_t at) const {
    for (;; ++at) {
      const char c = at_offset(at);
      const bool is_exponent_sign =
          (c == '+' || c == '-') && contains("eEpP", source_.substr(at - 1, 1));
      const bool is_separator = c == '\'' && is_of_identifier(at_offset(at + 1));
      if (!is_of_identifier(c) && c != '.' && !is_exponent_sign && !is_separator) return at;
    }
  }

  SourceToken token_at(size_t start) const {
    using Kind = SourceToken::Kind;
    static constexpr auto kLongOperators = std::to_array<std::string_view>(
        {"<<<", ">>>", "<<=", ">>=", "<=>", "->*", "...", "::", "->", "++", "--", "<<", ">>", "<=",
         ">=",  "==",  "!=",  "&&",  "||",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^="});
    const auto token = [&](Kind kind, size_t end) {
      return SourceToken{kind, Span{start, end}.of(source_), {start, end}};
    };
    const char c = source_[start];
    if (is_digit(c) || (c == '.' && is_digit(at_offset(start + 1)))) {
      return token(Kind::kNumber, end_of_number(start));
    }
    if (c == '"' || c == '\'') return token(Kind::kLiteral, end_of_quoted(start));
    if (is_of_identifier(c)) {
      size_t end = start;
      while (is_of_identifier(at_offset(end))) ++end;
      const bool is_raw =
          at_offset(end) == '"' &&
          contains(" R LR uR UR u8R ", " " + std::string(Span{start, end}.of(source_)) + " ");
      if (!is_raw) return token(Kind::kName, end);
      const size_t body = past("(", end);
      const std::string delimiter(Span{end + 1, std::max(body - 1, end + 1)}.of(source_));
      return token(Kind::kLiteral, past(")" + delimiter + "\"", body));
    }
    for (const std::string_view text : kLongOperators) {
      if (source_.substr(start).starts_with(text))
        return token(Kind::kOperator, start + text.size());
    }
    return token(Kind::kOperator, start + 1);
  }

  std::string_view source_;
};

}  // namespace

std::vector<SourceToken> source_tokens(std::string_view source) {
  return SourceScanner(source).scan();
}

}  // namespace assay
