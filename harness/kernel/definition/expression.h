// Arithmetic over named numbers, as in `2 * m * n * k`: + - * / ** and parentheses.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace assay::kernel {

// Throws an Error that gives the cause, for bad syntax or an unknown name.
double evaluate_expression(std::string_view text, const std::map<std::string, double>& values);

}  // namespace assay::kernel
