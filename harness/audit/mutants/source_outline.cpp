#include "audit/mutants/source_outline.h"

#include <algorithm>
#include <string>

namespace assay {
namespace {

constexpr std::string_view kTypeWords =
    "void bool char short int long float double signed unsigned auto const constexpr volatile "
    "static extern register inline struct class union enum typedef using template typename "
    "operator size_t __shared__";
constexpr std::string_view kControlWords =
    "if else for while do switch case default return break continue goto throw try catch new "
    "delete co_return co_yield static_assert assert";

bool is_listed(std::string_view word, std::string_view list) {
  return contains(" " + std::string(list) + " ", " " + std::string(word) + " ");
}

class Outliner {
 public:
  explicit Outliner(const std::vector<SourceToken>& tokens)
      : tokens_(tokens), roles_(tokens.size()), partner_(tokens.size(), tokens.size()) {}

  std::vector<TokenRole> outline() {
    pair_brackets();
    find_functions();
    std::vector<bool> in_type(tokens_.size());
    for (size_t i = 1; i + 1 < tokens_.size(); ++i) {
      if (const size_t end = past_template_arguments(i); end > i) {
        std::fill(in_type.begin() + i, in_type.begin() + end, true);
      }
      roles_[i].is_binary = !in_type[i] && !in_type[i - 1] && is_between_values(i);
      if (text(i) == "(") mark_loop_condition(i);
      if (!roles_[i].function.empty() && starts_statement(i)) {
        roles_[i].statement_end = end_of_statement(i);
      }
    }
    return std::move(roles_);
  }

 private:
  std::string_view text(size_t i) const { return i < tokens_.size() ? tokens_[i].text : "\n"; }
  bool is_name(size_t i) const {
    return i < tokens_.size() && tokens_[i].kind == SourceToken::Kind::kName;
  }
  bool is_keyword(size_t i) const {
    return is_name(i) && (is_listed(text(i), kTypeWords) || is_listed(text(i), kControlWords));
  }

  void pair_brackets() {
    std::vector<size_t> open;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (is_listed(text(i), "( [ {")) {
        open.push_back(i);
      } else if (is_listed(text(i), ") ] }") && !open.empty()) {
        partner_[i] = open.back();
        partner_[open.back()] = i;
        open.pop_back();
      }
    }
  }

  // Outside a function, a brace that follows a parameter list is taken to open a function's body.
  void find_functions() {
    std::string_view name;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (text(i) == "(") {
        if (name.empty() || name.starts_with("__")) name = i > 0 ? text(i - 1) : "";
        i = partner_[i];
      } else if (text(i) == "{" && !name.empty()) {
        for (const size_t end = partner_[i]; i < end; ++i) roles_[i].function = name;
        name = {};
      } else if (is_listed(text(i), "; { }")) {
        name = {};
      }
    }
  }

  // The index after the `>`, if the token `open` is a `<` around what could only be types and
  // constants. Otherwise `open` itself.
  size_t past_template_arguments(size_t open) const {
    if (text(open) != "<" || !is_name(open - 1)) return open;
    int depth = 0;
    for (size_t i = open; i < tokens_.size(); ++i) {
      if (is_listed(text(i), "< > >> >>>")) {
        depth += text(i) == "<" ? 1 : -static_cast<int>(text(i).size());
        if (depth <= 0) return i + 1;
      } else if (tokens_[i].kind == SourceToken::Kind::kOperator &&
                 !is_listed(text(i), ":: , * &")) {
        break;
      }
    }
    return open;
  }

  bool is_between_values(size_t i) const {
    if (tokens_[i].kind != SourceToken::Kind::kOperator || is_keyword(i - 1)) return false;
    if (tokens_[i - 1].kind == SourceToken::Kind::kOperator &&
        !is_listed(text(i - 1), ") ] ++ --")) {
      return false;
    }
    if (text(i) != "*") return true;
    // `Node* next` and `Node *next` lean to one side; a product does not.
    const bool blank_before = tokens_[i - 1].span.end < tokens_[i].span.begin;
    const bool blank_after = tokens_[i].span.end < tokens_[i + 1].span.begin;
    return blank_before == blank_after && !is_listed(text(i + 1), ") , > const");
  }

  void mark_loop_condition(size_t open) {
    if (text(open - 1) != "for" && text(open - 1) != "while") return;
    int semicolons = text(open - 1) == "while" ? 1 : 0;
    for (size_t i = open + 1; i < partner_[open]; ++i) {
      semicolons += text(i) == ";";
      roles_[i].in_loop_condition = semicolons == 1;
    }
  }

  bool starts_statement(size_t i) const {
    if (is_keyword(i) || (!is_name(i) && !is_listed(text(i), "++ -- * ("))) return false;
    const size_t open = partner_[i - 1];
    const bool after_header =
        text(i - 1) == ")" && open < i && is_listed(text(open - 1), "if for while");
    return (after_header || is_listed(text(i - 1), "; { } else")) && !is_declaration(i);
  }

  bool is_declaration(size_t i) const {
    if (!is_name(i)) return false;
    for (i = past_template_arguments(i + 1); text(i) == "::";) i = past_template_arguments(i + 2);
    return is_name(i) || is_listed(text(i), "* & && :");
  }

  std::optional<size_t> end_of_statement(size_t start) const {
    size_t end = start;
    while (end < tokens_.size() && text(end) != ";") {
      if (is_listed(text(end), ") ] } {")) return std::nullopt;
      end = (is_listed(text(end), "( [") ? partner_[end] : end) + 1;
    }
    if (end >= tokens_.size()) return std::nullopt;
    // The middle of `for (a; b; c)` looks like a statement.
    if (roles_[start].in_loop_condition) return std::nullopt;
    const bool spans_directive = std::any_of(tokens_.begin() + start + 1, tokens_.begin() + end + 1,
                                             [](auto& token) { return token.after_directive; });
    return spans_directive ? std::nullopt : std::optional(end);
  }

  const std::vector<SourceToken>& tokens_;
  std::vector<TokenRole> roles_;
  std::vector<size_t> partner_;  // the index of a bracket's partner; past the end if it has none
};

}  // namespace

std::vector<TokenRole> outline_of(const std::vector<SourceToken>& tokens) {
  return Outliner(tokens).outline();
}

}  // namespace assay
