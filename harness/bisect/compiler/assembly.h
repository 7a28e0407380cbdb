// Rewrites a compiler's assembly so that each function can be replaced by another object's, static
// and inline ones too: every definition becomes a strong global symbol outside any COMDAT group.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace assay::bisect {

using Symbols = std::set<std::string>;

struct Exposed {
  std::string text;
  Symbols functions;
  Symbols data;
  Symbols were_local;
  Symbols were_weak;
};

// Local constants, and what the compiler made up (foo.part.0, count.1), stay local and so go with
// the functions that use them. Only one of two objects may keep its `constructors`.
Exposed expose_symbols(std::string_view assembly, bool constructors);

// All that it defines, the compiler's clones among them.
Symbols functions_in(std::string_view assembly);

// LLVM changes the parameters of a static function unless it is exposed before the optimizer runs.
// Gives `text` and `were_local`.
Exposed expose_in_ir(std::string_view ir);

}  // namespace assay::bisect
