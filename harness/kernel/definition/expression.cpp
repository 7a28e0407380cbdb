#include "kernel/definition/expression.h"

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "base/yaml_field.h"

namespace assay::kernel {
namespace {

// A recursive-descent evaluator, with Python's precedence.
class ExpressionReader {
 public:
  ExpressionReader(std::string_view text, const std::map<std::string, double>& values)
      : rest_(text), values_(values) {}

  double whole() {
    const double value = sum();
    if (!rest_.empty()) fail("expected an operator at '{}'", one_line(rest_, 20));
    return value;
  }

 private:
  bool take(std::string_view symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  double sum() {
    for (double value = product();;) {
      if (take("+")) {
        value += product();
      } else if (take("-")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    for (double value = power();;) {
      if (take("*")) {
        value *= power();
      } else if (take("/")) {
        value /= power();
      } else {
        return value;
      }
    }
  }

  double power() {
    const double base = operand();
    return take("**") ? std::pow(base, power()) : base;
  }

  double operand() {
    if (take("(")) {
      const double value = sum();
      if (!take(")")) fail("a parenthesis is not closed");
      return value;
    }
    const std::string word(rest_.substr(0, rest_.find_first_of(" \t\n+-*/()")));
    if (word.empty()) fail("expected an axis or a number at '{}'", one_line(rest_, 20));
    rest_.remove_prefix(word.size());
    if (values_.contains(word)) return values_.at(word);
    if (const auto number = parse_number(word)) return *number;
    fail("'{}' is not among the axes", one_line(word, 40));
  }

  std::string_view rest_;
  const std::map<std::string, double>& values_;
};

}  // namespace

double evaluate_expression(std::string_view text, const std::map<std::string, double>& values) {
  constexpr size_t kLongest = 1000;  // which bounds the recursion too
  if (text.size() > kLongest) fail("it may be at most {} characters long", kLongest);
  return ExpressionReader(text, values).whole();
}

}  // namespace assay::kernel
