// Gives each address a name that stays the same when what is there only moves: a symbol with an
// offset, what a stub or a slot of the GOT leads to, or the content of a literal.
#pragma once

#include <set>

#include "diff/disassembly.h"

namespace assay::diff {

// The names that several symbols of either image have, so that their keys need more than the name.
// The set has the bare name if the symbols are in different files, and the name with the file if
// they are in one.
std::set<std::string> ambiguous_names(const Image& one, const Image& other);

// Some names change although the code does not. Under -no-pie, a constant that looks like an
// address is taken for one. Thread-local variables go by their offsets, as do those that GCC
// reaches from one anchor on AArch64. Clang numbers a file's lambdas and initializers of globals,
// so a new one renames those after it. A pointer just past an array is named after what follows.
class AddressNames {
 public:
  struct Named : Symbol {
    std::string key;  // without the numbers that compilers count up
  };

  // `image` and `code` must outlive this object.
  AddressNames(const Image& image, const Disassembly& code, const std::set<std::string>& ambiguous);

  // One symbol for each address, sorted by address. A function without a size reaches to the next
  // symbol.
  const std::vector<Named>& symbols() const { return symbols_; }

  // `width` is the number of bytes that an instruction reads there, if that is known.
  std::string name_of(uint64_t address, uint64_t width = 0) const {
    return name(address, width, 0);
  }
  // A text for those bytes, in which pointers are names.
  std::string content_of(uint64_t address, uint64_t size) const {
    return content(address, size, 0);
  }
  // The next address that anything starts at or points to. Nothing else tells where a literal ends.
  uint64_t next_boundary(uint64_t address) const;

 private:
  void add_symbols(const std::set<std::string>& ambiguous);
  void tell_namesakes_apart(const std::set<std::string>& ambiguous);
  void add_boundaries();
  std::optional<uint64_t> bare_pointer_at(uint64_t address) const;
  std::optional<std::string> pointer_at(uint64_t address, int depth) const;
  std::string name(uint64_t address, uint64_t width, int depth) const;
  std::string literal(uint64_t address, uint64_t width, int depth) const;
  std::string content(uint64_t address, uint64_t size, int depth) const;

  const Image& image_;
  const Disassembly& code_;
  std::vector<Named> symbols_;
  std::vector<uint64_t> boundaries_;
};

}  // namespace assay::diff
