#include "bisect/questions/echo.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "bisect/compiler/command_line.h"
#include "bisect/compiler/family.h"
#include "compare/banner.h"

namespace assay::bisect {
namespace {

// The compilers and flags that the variables name, in lower case. "/usr/bin/g++-12" also goes by
// "g++" and "gcc".
std::set<std::string> toolchain_words(const Environment& env) {
  std::set<std::string> found;
  for (const auto& [name, value] : env) {
    const bool is_compiler = is_compiler_variable(name);
    if (!is_compiler && !name.ends_with("FLAGS")) continue;
    for (const std::string& word : unquoted_words(lower_case(value))) {
      if (word.size() > 1 && word.starts_with('-')) found.insert(word);
      if (!is_compiler || word.starts_with('-')) continue;
      const std::string program = word.substr(word.rfind('/') + 1);
      const std::string plain = program.substr(0, program.find_last_not_of("0123456789.-") + 1);
      const bool is_gnu = plain == "g++" || plain == "gfortran";
      found.insert({word, program, plain, is_gnu ? "gcc" : replace_all(plain, "++", "")});
    }
  }
  found.erase("");
  return found;
}

bool has_whole_word(std::string_view line, const std::string& word) {
  const std::string text = " " + lower_case(line) + " ";
  const auto ends_word = [&](size_t at) { return !is_letter(text[at]) && !is_digit(text[at]); };
  for (size_t at = text.find(word, 1); at != text.npos; at = text.find(word, at + 1)) {
    if (ends_word(at - 1) && ends_word(at + word.size())) return true;
  }
  return false;
}

bool names_own_toolchain(const PrintedLine& own, const PrintedLine& other) {
  const std::set<std::string> others = toolchain_words(other.built_with);
  return std::ranges::any_of(toolchain_words(own.built_with), [&](const std::string& word) {
    return !others.contains(word) && has_whole_word(own.text, word) &&
           !has_whole_word(other.text, word);
  });
}

bool show_same_results(std::string_view one, std::string_view other) {
  return std::ranges::equal(
      results_in_banner(one), results_in_banner(other),
      [&](const Span& left, const Span& right) { return left.of(one) == right.of(other); });
}

}  // namespace

bool echo_their_toolchains(const PrintedLine& one, const PrintedLine& other) {
  return (names_own_toolchain(one, other) || names_own_toolchain(other, one)) &&
         show_same_results(one.text, other.text);
}

}  // namespace assay::bisect
