// A program in a form that does not depend on where anything lies, so that two can be compared.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>

#include "diff/image.h"

namespace assay::diff {

struct Function {
  std::string name;  // for people
  uint64_t bytes = 0;
  // Its instructions, one on each line. For a kernel it only tells two apart.
  std::string text;
  // For a kernel, which is disassembled only if it is to be shown.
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
Listing list_host_code(const Image& image, const std::filesystem::path& file,
                       const std::set<std::string>& ambiguous);

// With each C++ symbol in it as it is written in the source.
std::string readable(std::string_view line);

}  // namespace assay::diff
