#include "kernel/definition/python_imports.h"

#include <algorithm>
#include <climits>

#include "base/text.h"

namespace assay::kernel {
namespace {

// Rewrites the source with one statement on each line, and without comments and strings.
std::string python_statements(std::string_view source) {
  std::string code;
  for (size_t at = 0; at < source.size(); ++at) {
    const char c = source[at];
    if (c == '#') {
      at = std::min(source.find('\n', at), source.size()) - 1;
    } else if (c == '"' || c == '\'') {
      const std::string quote(source.substr(at, 3) == std::string(3, c) ? 3 : 1, c);
      at += quote.size();
      while (at < source.size() && !source.substr(at).starts_with(quote)) {
        at += source[at] == '\\' ? 2 : 1;
      }
      at += quote.size() - 1;
    } else if (c == '\\') {
      at = std::min(source.find('\n', at), source.size());
      code += ' ';
    } else if (c == ';' || c == ':') {
      code += '\n';
    } else {
      code += c == '\t' ? ' ' : c;
    }
  }
  return code;
}

std::string first_name(std::string_view text) {
  text = trim(text);
  return std::string(text.substr(0, text.find_first_of(" .")));
}

}  // namespace

std::set<std::string> python_imports(std::string_view source) {
  std::set<std::string> packages;
  const std::string code = python_statements(source);
  for (std::string_view statement : split_lines(code)) {
    statement = trim(statement);
    if (statement.starts_with("from ") && contains(statement, " import")) {
      packages.insert(first_name(statement.substr(5)));
    } else if (statement.starts_with("import ")) {
      for (const auto part : split(statement.substr(7), ',')) packages.insert(first_name(part));
    }
  }
  // A relative import leaves an empty name. Broken source can leave one that no file can have.
  std::erase_if(packages, [](const std::string& name) {
    return name.empty() || name.size() > NAME_MAX || contains(name, "/");
  });
  return packages;
}

}  // namespace assay::kernel
