// The instructions of an image, as objdump prints them, and the addresses that they use.
#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "base/text.h"
#include "diff/image.h"

namespace assay::diff {

struct Instruction {
  uint64_t address = 0;
  std::string_view text;  // without objdump's comment

  // Whether the instruction does nothing, and only aligns what follows.
  bool is_padding() const;
};

// An operand that holds an address, and so changes whenever what it points at moves.
struct AddressUse {
  size_t instruction = 0;           // its index
  Span operand;                     // in its text; empty at the end if no operand shows it
  std::optional<uint64_t> address;  // nothing if the target is outside the file
  std::string symbol;               // the name of such a target, or else a suffix such as "@got"
  uint64_t width = 0;               // in bytes, if the instruction reads there
};

struct Disassembly {
  std::unique_ptr<std::string> text;
  std::vector<Instruction> instructions;  // by their addresses
  std::vector<AddressUse> uses;           // by their instructions, from left to right

  // The index of the first instruction at or after the address.
  size_t instruction_at(uint64_t address) const;
  // The uses in the instructions from the index `first` up to, but not including, `end`.
  std::span<const AddressUse> uses_in(size_t first, size_t end) const;
};

// Throws an Error if there is no objdump for its processor.
Disassembly disassemble(const Image& image, const std::filesystem::path& file);

}  // namespace assay::diff
