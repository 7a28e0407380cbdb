#include "kernel/worker/kernel_names.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <memory>
#include <vector>

namespace assay::kernel {
namespace {

std::string plain_name(const std::string& mangled) {
  const std::unique_ptr<char, decltype(&std::free)> whole(
      mangled.starts_with("_Z") ? abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr)
                                : nullptr,
      &std::free);
  if (!whole) return mangled;
  std::string name;
  int depth = 0;
  for (const char c : std::string_view(whole.get())) {
    depth += c == '<' || c == '(';
    if (depth == 0) name += c;
    depth -= c == '>' || c == ')';
  }
  name.erase(0, name.rfind(' ') + 1);
  // What "(anonymous namespace)" has left.
  if (const size_t gap = name.find("::::"); gap != std::string::npos) name.erase(gap, 2);
  return name.starts_with("::") ? name.substr(2) : name;
}

}  // namespace

std::string launched_names(const std::map<std::string, uint64_t>& launched) {
  std::map<std::string, uint64_t> by_name;
  for (const auto& [mangled, nanoseconds] : launched) by_name[plain_name(mangled)] += nanoseconds;
  std::vector<std::pair<std::string, uint64_t>> order(by_name.begin(), by_name.end());
  std::ranges::stable_sort(order, std::greater(), &std::pair<std::string, uint64_t>::second);
  std::string lines;
  for (const auto& [name, nanoseconds] : order) lines += name + "\n";
  return lines;
}

}  // namespace assay::kernel
