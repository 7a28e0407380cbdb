// What an ELF file puts into memory, with its symbols and relocations.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::diff {

struct ImageSection {
  std::string name;
  uint64_t address = 0;  // in an object or a cubin it is made up, so that no two overlap
  uint64_t size = 0;
  std::string bytes;  // empty for one like .bss
  uint64_t type = 0;
  uint64_t flags = 0;

  uint64_t end() const { return address + size; }
  bool is_code() const;
  bool is_constant() const;
  bool is_plt() const { return name.starts_with(".plt") || name == ".iplt"; }
  bool is_got() const { return name.starts_with(".got"); }
  bool is_fatbin() const { return name == ".nv_fatbin" || name == "__nv_relfatbin"; }
  // Not code, and not what the loader, the unwinder or CUDA's runtime reads.
  bool is_data() const;
};

struct Symbol {
  std::string name;
  std::string file;  // the source's name, if it is static
  uint64_t address = 0;
  uint64_t size = 0;
  bool is_function = false;

  // Whether it is of the start-up code that the compiler adds to every program. That code points at
  // the ends of sections, whatever lies there.
  bool is_start_up() const { return file == "crtstuff.c"; }
  uint64_t end() const { return address + size; }
};

struct Relocation {
  uint64_t type = 0;
  std::string symbol;
  std::optional<uint64_t> base;  // the symbol's address, if it is in this file
  int64_t addend = 0;
};

struct Image {
  enum class Kind { kObject, kFixedAddresses, kMovable };

  Kind kind = Kind::kObject;
  unsigned machine = 0;
  unsigned gpu_architecture = 0;  // of a cubin: 80 for sm_80
  bool is_gfortran = false;
  std::vector<ImageSection> sections;  // sorted by address, as are the symbols
  std::vector<Symbol> symbols;
  std::map<uint64_t, Relocation> relocations;  // by the address that they fill in

  // The last section that starts at or before the address. Null if there is none.
  const ImageSection* section_before(uint64_t address) const;
  bool holds(uint64_t address) const;
  // The bytes from the address to the end of its section.
  std::string_view bytes_at(uint64_t address) const;
  // Whether the relocation gives a distance from its own place, as x86-64 has it in code.
  bool is_relative(const Relocation& relocation) const;
};

// Nothing unless the first bytes of a file are those of a program, a library or an object.
std::optional<Image::Kind> kind_of_elf(std::string_view start);

// `file` is the content of an ELF file. Throws an Error if it is damaged.
Image read_image(std::string file);

}  // namespace assay::diff
