// Rewrites a compiler's assembly so that each function can be replaced by another object's, static
// and inline ones too: every definition becomes a strong global symbol outside any COMDAT group.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace assay::bisect {

using Symbols = std::set<std::string>;

// The rewritten text, and the symbols that it defines.
struct ExposedCode {
  std::string text;
  Symbols functions;
  Symbols data;
  Symbols were_local;
  Symbols were_weak;
};

// Local constants, and what the compiler made up (foo.part.0, count.1), stay local and so go with
// the functions that use them. Only one of two objects may keep its `constructors`.
ExposedCode expose_symbols(std::string_view assembly, bool constructors);

// All functions that the assembly defines, with the compiler's clones such as foo.part.0.
Symbols functions_in(std::string_view assembly);

// Makes the static functions and variables of LLVM IR global. The optimizer may change the
// parameters of a static function, so this must come first. Fills in only `text` and `were_local`.
ExposedCode expose_in_ir(std::string_view ir);

}  // namespace assay::bisect
