// One line. Its tokens, and the verdict on each two neighbours, must be those of the slow comparer.
#include "compare/numbers/numbers.h"

#include <re2/re2.h>

#include "compare/slow_numbers.h"
#include "fuzz/target.h"

namespace assay::fuzz {
namespace {

void judge_both_ways(const Token& left, const Token& right, const slow::Token& slow_left,
                     const slow::Token& slow_right) {
  const NumberPair pair(left, right);
  const bool equal = pair.has_equal_values();
  for (const bool last_digit : {false, true}) {
    const Policy policy = {PolicyKind::kTolerance, last_digit ? Bounds() : Bounds{0.1, 1e-3},
                           last_digit, true};
    const bool within = equal || pair.is_within({true, policy.bounds, last_digit, true});
    // Exact fractions would take too long on these.
    static const RE2 kHuge(R"([eEdD][+-]?\d{4})");
    if (RE2::PartialMatch(slow_left.text + " " + slow_right.text, kHuge)) continue;
    require(equal == slow::equal_values(slow_left, slow_right), "both find the same values equal");
    require(within == (equal || slow::within(slow_left, slow_right, policy.bounds, policy)),
            "both apply the bounds alike");
  }
}

}  // namespace

void try_input(std::string_view bytes) {
  // A few tokens at a time try more spellings in a second than long lines would.
  constexpr size_t kLongestLine = 64;
  const std::string line(bytes.substr(0, std::min(kLongestLine, bytes.find_first_of("\n\x1a"))));
  const std::vector<slow::Token> wanted = slow::tokens_of(line);
  size_t at = 0;
  Token last;
  for (size_t i = 0; i < wanted.size(); ++i) {
    const Token token = next_token(line, at);
    require(token.text == wanted[i].text, "both split the line alike");
    require(token.is_number() == (wanted[i].kind != slow::Token::Kind::kText),
            "both see the same numbers");
    if (last.is_number() && token.is_number())
      judge_both_ways(last, token, wanted[i - 1], wanted[i]);
    last = token;
  }
}

}  // namespace assay::fuzz
