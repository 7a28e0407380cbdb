// A program in a form that does not depend on where anything lies, so that two can be compared.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "diff/disassembly.h"

namespace assay::diff {

struct Function {
  std::string name;  // for people
  uint64_t bytes = 0;
  // The instructions, one on each line. A kernel has only checksums here, which tell two apart.
  std::string text;
  // The cubin that holds a kernel, and its symbol there. A kernel is disassembled only if it is to
  // be shown.
  std::shared_ptr<const std::string> cubin;
  std::string symbol;
};

struct Listing {
  std::map<std::string, Function> functions;  // by a key that the other side has too
  std::set<std::string> data;                 // its variables and literals
  std::string layout;                         // the order and the sizes of its functions
  std::string handlers;                       // which exceptions they catch
};

// `ambiguous` is from ambiguous_names().
Listing list_host_code(const Image& image, const Disassembly& code,
                       const std::set<std::string>& ambiguous);

// Demangles each C++ symbol in the line.
std::string readable(std::string_view line);

}  // namespace assay::diff
