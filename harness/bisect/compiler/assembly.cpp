#include "bisect/compiler/assembly.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace assay::bisect {
namespace {

struct Directive {
  std::string_view name;
  std::vector<std::string> operands = {""};
};

Directive directive_in(std::string_view line) {
  line = trim(line);
  const size_t blank = line.find_first_of(" \t");
  Directive directive = {line.substr(0, blank)};
  if (blank == std::string_view::npos || !line.starts_with('.')) return directive;
  directive.operands.clear();
  const size_t comment = std::min(line.find(" #"), line.find(" //"));
  for (const std::string_view operand :
       split(line.substr(0, comment).substr(std::min(blank, comment)), ','))
    directive.operands.emplace_back(trim(operand));
  if (directive.operands.empty()) directive.operands.emplace_back();
  return directive;
}

bool is_global(std::string_view directive) {
  return directive == ".globl" || directive == ".global";
}

ExposedCode find_definitions(const std::vector<std::string_view>& lines) {
  ExposedCode found;
  std::map<std::string, bool> is_function;
  std::map<std::string, std::string> aliases;
  Symbols global;
  Symbols writable;
  Symbols defined;
  std::string section;
  for (const std::string_view line : lines) {
    const auto [name, operands] = directive_in(line);
    const std::string& first = operands[0];
    if (name == ".section") section = first;
    if (name == ".text" || name == ".data" || name == ".bss") section = name;
    if (name == ".type" && operands.size() > 1)
      is_function[first] = contains(operands[1], "function");
    if (is_global(name) || name == ".weak") global.insert(first);
    if (name == ".weak") found.were_weak.insert(first);
    if (name == ".set" && operands.size() > 1) aliases[*defined.insert(first).first] = operands[1];
    if (name == ".local") {
      is_function[first] = false;
      writable.insert(*defined.insert(first).first);
    }
    if (!name.ends_with(':')) continue;
    const std::string& label = *defined.emplace(name.substr(0, name.size() - 1)).first;
    if (!section.starts_with(".rodata") && !section.starts_with(".data.rel.ro"))
      writable.insert(label);
  }
  // GCC gives no type to the second name of a constructor.
  for (const auto& [alias, target] : aliases) {
    if (is_function.contains(target)) is_function[alias] = is_function[target];
  }
  for (const auto& [symbol, function] : is_function) {
    const bool is_local = !global.contains(symbol);
    if (!defined.contains(symbol) ||
        (is_local && (contains(symbol, ".") || !(function || writable.contains(symbol)))))
      continue;
    (function ? found.functions : found.data).insert(symbol);
    if (is_local) found.were_local.insert(symbol);
  }
  std::erase_if(found.were_weak, [&](const std::string& symbol) {
    return !found.functions.contains(symbol) && !found.data.contains(symbol);
  });
  return found;
}

// Rewrites `.section NAME,"axG",@progbits,GROUP,comdat` without its group. Unless `constructors`
// are kept, their table goes into a section that nothing runs.
std::string section_line(std::vector<std::string> operands, bool constructors) {
  const std::string& name = operands[0];
  if (!constructors && (name.starts_with(".init_array") || name.starts_with(".fini_array") ||
                        name.starts_with(".ctors")))
    return ".section .data.unused,\"aw\"";
  const auto comdat = std::ranges::find(operands, "comdat");
  if (comdat != operands.end() && comdat - operands.begin() >= 3) {
    operands.erase(comdat - 1, comdat + 1);
    std::erase(operands[1], 'G');
  }
  return ".section " + join(operands, ",");
}

}  // namespace

ExposedCode expose_symbols(std::string_view assembly, bool constructors) {
  const std::vector<std::string_view> lines = split_lines(assembly);
  ExposedCode exposed = find_definitions(lines);
  for (const std::string_view line : lines) {
    const auto [name, operands] = directive_in(line);
    if (name == ".section") {
      exposed.text += section_line(operands, constructors);
    } else if (name == ".weak" && exposed.were_weak.contains(operands[0])) {
      exposed.text += ".globl " + operands[0];
    } else if (name == ".type") {
      exposed.text += replace_all(line, "gnu_unique_object", "object");
    } else if (name != ".local" || !exposed.were_local.contains(operands[0])) {
      exposed.text += line;
    }
    exposed.text += '\n';
  }
  for (const std::string& symbol : exposed.were_local)
    exposed.text += fmt::format(".globl {0}\n.hidden {0}\n", symbol);
  return exposed;
}

Symbols functions_in(std::string_view assembly) {
  Symbols functions;
  for (const std::string_view line : split_lines(assembly)) {
    const auto [name, operands] = directive_in(line);
    if (name == ".type" && contains(operands.back(), "function")) functions.insert(operands[0]);
  }
  return functions;
}

ExposedCode expose_in_ir(std::string_view ir) {
  ExposedCode exposed;
  for (const std::string_view line : split_lines(ir)) {
    const bool is_function = line.starts_with("define internal ");
    const bool is_variable = line.starts_with('@') && (contains(line, " = internal global ") ||
                                                       contains(line, " = internal thread_local "));
    const size_t start = line.find('@') + 1;
    const std::string symbol(line.substr(start, line.find_first_of("( ", start) - start));
    if ((is_function || is_variable) && !contains(symbol, "\"") &&
        !(is_function && contains(symbol, "."))) {
      const size_t at = line.find(" internal ");
      exposed.text += fmt::format("{} hidden {}", line.substr(0, at),
                                  line.substr(at + std::string_view(" internal ").size()));
      exposed.were_local.insert(symbol);
    } else {
      exposed.text += line;
    }
    exposed.text += '\n';
  }
  return exposed;
}

}  // namespace assay::bisect
