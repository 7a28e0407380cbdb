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

  // One that does nothing, and only aligns what follows.
  bool is_padding() const;
};

// An operand that changes whenever what it points at moves.
struct Reference {
  size_t instruction = 0;
  Span operand;                     // in its text; empty at the end if no operand shows it
  std::optional<uint64_t> address;  // unless it is outside the file
  std::string symbol;               // otherwise, or else what is to follow the address's name
  uint64_t width = 0;               // in bytes, if the instruction reads there
};

struct Disassembly {
  std::unique_ptr<std::string> text;
  std::vector<Instruction> instructions;  // by their addresses
  std::vector<Reference> references;      // by their instructions, from left to right

  // The first at or after it.
  size_t instruction_at(uint64_t address) const;
  std::span<const Reference> references_of(size_t first, size_t end) const;
};

// Throws an Error if there is no objdump for its processor.
Disassembly disassemble(const Image& image, const std::filesystem::path& file);

}  // namespace assay::diff
