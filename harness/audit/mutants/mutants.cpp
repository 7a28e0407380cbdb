#include "audit/mutants/mutants.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "audit/mutants/source_outline.h"
#include "audit/stable_id.h"
#include "compare/steps/pattern.h"

namespace assay {
namespace {

using OperatorSwap = std::pair<std::string_view, std::string_view>;

constexpr auto kOperatorSwaps = std::to_array<OperatorSwap>({{"+", "-"},
                                                             {"-", "+"},
                                                             {"*", "+"},
                                                             {"/", "*"},
                                                             {"%", "/"},
                                                             {"+=", "-="},
                                                             {"-=", "+="},
                                                             {"*=", "+="},
                                                             {"/=", "*="},
                                                             {"<", ">"},
                                                             {">", "<"},
                                                             {"<=", ">"},
                                                             {">=", "<"},
                                                             {"==", "!="},
                                                             {"!=", "=="}});

// In a loop's condition, these make the loop stop one short. One too far would be undefined
// behaviour, and could survive by luck.
constexpr auto kBoundShifts =
    std::to_array<OperatorSwap>({{"<", "+ 1 <"}, {"<=", "<"}, {">", "- 1 >"}, {">=", ">"}});

// An integer goes up by one and a float doubles. The suffix stays.
std::optional<std::string> other_constant(std::string_view literal) {
  static const Pattern integer(R"(^(0[xX][[:xdigit:]]+|\d+)[uUlLzZ]*$)");
  static const Pattern floating(R"(^([\d.]+(?:[eE][-+]?\d+)?)[fFlL]?$)");
  const std::string plain = replace_all(literal, "'", "");
  if (const auto digits = integer.captures(plain); !digits.empty()) {
    const bool is_hex = plain.size() > 1 && (plain[1] | 0x20) == 'x';
    int base = plain[0] == '0' ? 8 : 10;
    if (is_hex) base = 16;
    uint64_t value = 0;
    const auto read =
        std::from_chars(plain.data() + (is_hex ? 2 : 0), plain.data() + digits[0].end, value, base);
    if (read.ec != std::errc()) return std::nullopt;
    return (is_hex ? fmt::format("{:#x}", value + 1) : fmt::to_string(value + 1)) +
           plain.substr(digits[0].end);
  }
  const auto digits = floating.captures(plain);
  double value = 0;
  if (digits.empty() ||
      std::from_chars(plain.data(), plain.data() + digits[0].end, value).ec != std::errc() ||
      !std::isfinite(2 * value)) {
    return std::nullopt;
  }
  std::string text = fmt::to_string(value == 0 ? 1 : 2 * value);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text + plain.substr(digits[0].end);
}

class MutantFinder {
 public:
  MutantFinder(const std::string& file, std::string_view source)
      : file_(file), source_(source), tokens_(source_tokens(source)), roles_(outline_of(tokens_)) {}

  std::vector<Mutant> find() {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (i == 0 || tokens_[i].line != tokens_[i - 1].line) start_line(i);
      const TokenRole& role = roles_[i];
      if (role.statement_end) remove_statement(i, *role.statement_end);
      if (tokens_[i].kind == SourceToken::Kind::kNumber) {
        if (const auto other = other_constant(tokens_[i].text)) replace(i, *other);
      }
      if (!role.is_binary) continue;
      const auto shift = std::ranges::find(kBoundShifts, tokens_[i].text, &OperatorSwap::first);
      const auto swap = std::ranges::find(kOperatorSwaps, tokens_[i].text, &OperatorSwap::first);
      if (role.in_loop_condition && shift != kBoundShifts.end()) {
        replace(i, shift->second);
      } else if (swap != kOperatorSwaps.end()) {
        replace(i, swap->second);
      }
    }
    return std::move(mutants_);
  }

 private:
  // Finds the tokens of the line that starts at the token `first`, and gives the line its id.
  void start_line(size_t first) {
    line_start_ = first;
    std::string code = fmt::format("{}\n{}\n", file_, roles_[first].function);
    for (line_end_ = first;
         line_end_ < tokens_.size() && tokens_[line_end_].line == tokens_[first].line;
         ++line_end_) {
      code.append(tokens_[line_end_].text).append(" ");
    }
    line_id_ = stable_id('l', fmt::format("{}\n{}", code, repeats_[code]++));
  }

  std::string shown(size_t first, size_t last) const {
    return one_line(Span{tokens_[first].span.begin, tokens_[last].span.end}.of(source_), 100);
  }

  void add(size_t i, Span span, std::string replacement, std::string change,
           std::string_view kind) {
    mutants_.push_back({stable_id('m', fmt::format("{} {} {}", line_id_, i - line_start_, kind)),
                        file_, tokens_[i].line, std::move(change), span, std::move(replacement)});
  }

  // The blanks around `text` keep `a+-b` from becoming `a--b`.
  void replace(size_t i, std::string_view text) {
    // Enough of a long line to find the place, and to tell two like operators on it apart.
    constexpr size_t kContext = 6;
    const size_t first = i - std::min(i - line_start_, kContext);
    const size_t last = std::min(i + kContext, line_end_ - 1);
    const Span before = {tokens_[first].span.begin, tokens_[i].span.begin};
    const Span after = {tokens_[i].span.end, tokens_[last].span.end};
    const std::string mutated = fmt::format("{}{}{}", before.of(source_), text, after.of(source_));
    add(i, tokens_[i].span, fmt::format(" {} ", text),
        fmt::format("`{}` becomes `{}`", shown(first, last), one_line(mutated, 110)), text);
  }

  void remove_statement(size_t first, size_t semicolon) {
    const Span span = {tokens_[first].span.begin, tokens_[semicolon].span.begin};
    const auto lines = static_cast<size_t>(std::ranges::count(span.of(source_), '\n'));
    add(first, span, std::string(lines, '\n').append("(void)0"),
        fmt::format("`{}` is deleted", shown(first, semicolon)), "deleted");
  }

  const std::string& file_;
  std::string_view source_;
  std::vector<SourceToken> tokens_;
  std::vector<TokenRole> roles_;
  std::map<std::string, int> repeats_;  // how often each line of code has come in its function
  size_t line_start_ = 0;
  size_t line_end_ = 0;
  std::string line_id_;
  std::vector<Mutant> mutants_;
};

}  // namespace

bool can_be_mutated(std::string_view file_name) {
  static const Pattern ending(
      R"((?i)\.(?:[ch]|cc|hh|[ch](?:pp|xx|\+\+)|cu|cuh|inc|inl|[it]pp|tcc)$)");
  return ending.matches(file_name);
}

std::vector<Mutant> find_mutants(const std::string& file, std::string_view source) {
  return MutantFinder(file, source).find();
}

std::string with_mutant(std::string_view source, const Mutant& mutant) {
  return std::string(source).replace(mutant.span.begin, mutant.span.end - mutant.span.begin,
                                     mutant.replacement);
}

}  // namespace assay
