// Reads the command lines of GCC, Clang, their Fortran compilers and nvcc. A call that is not
// understood gets the kind kOther, and is run as it is.
//
// This folder is what bisect knows about compilers. Start with read_call(), and then records.h.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::bisect {

using Words = std::vector<std::string>;

Words operator+(Words front, const Words& back);

// Splits at blanks outside quotes, and keeps the quotes. unquoted() removes them from one word.
Words split_words(std::string_view text);
std::string unquoted(std::string_view word);
Words unquoted_words(std::string_view text);

// Whether the next word belongs to this flag, as after -D or -Xcompiler.
bool takes_argument(std::string_view flag);

bool is_fortran(std::string_view source);

// A source file on a command line.
struct SourceWord {
  std::string path;
  std::string language;  // from -x, or empty
  size_t link_position = 0;
};

struct CompilerCall {
  // A link may have sources to compile first. A header or a module that is only precompiled makes
  // no object, but needs the flags of the sources that use it.
  enum class Kind { kOther, kPrecompile, kCompile, kLink };

  Kind kind = Kind::kOther;
  std::vector<SourceWord> sources;
  std::string output;          // empty without -o
  Words options;               // that compile a source: no inputs, outputs or flags for the linker
  Words link;                  // all the words, with each source at its link_position, but no -x
  bool writes_module = false;  // of C++, beside its object
  bool writes_dependencies = false;
  std::string dependency_file;
  std::string dependency_target;
  std::string module_folder = ".";
};

CompilerCall read_call(const Words& arguments,
                       const std::function<bool(const std::string&)>& is_file);

}  // namespace assay::bisect
