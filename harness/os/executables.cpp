#include "os/executables.h"

#include <elf.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/text.h"
#include "os/checksum.h"

namespace assay {
namespace {

template <class Record>
Record record_at(const FileSource& file, uint64_t offset) {
  Record record = {};
  if (offset < *file.size() && sizeof record <= *file.size() - offset) {
    file.read_at(offset, {reinterpret_cast<char*>(&record), sizeof record});
  }
  return record;
}

// __FILE__ puts the folder into the data, so it is blanked: the folders of all sides are as long.
void add_section(const FileSource& file, const Elf64_Shdr& section, const std::string& folder,
                 Checksum& checksum) {
  constexpr uint64_t kPiece = 4 << 20;
  if (section.sh_offset > *file.size() || section.sh_size > *file.size() - section.sh_offset)
    return;
  std::string held;
  for (uint64_t done = 0; done < section.sh_size; done += kPiece) {
    std::string piece(std::min(kPiece, section.sh_size - done), '\0');
    file.read_at(section.sh_offset + done, piece);
    held = replace_all(held + piece, folder, std::string(folder.size(), '\0'));
    const size_t ready = held.size() - std::min(held.size(), folder.size());
    checksum.add(std::string_view(held).substr(0, ready));
    held.erase(0, ready);
  }
  checksum.add(held);
}

template <class Header, class Section>
class ElfFile {
 public:
  explicit ElfFile(const FileSource& file) : file_(file), header_(record_at<Header>(file, 0)) {}

  bool is_program() const {
    return native(header_.e_type) == ET_EXEC || native(header_.e_type) == ET_DYN;
  }

  // Returns the size of .text.
  uint64_t add_to(Checksum& checksum, const std::string& folder) const {
    const uint64_t count = native(header_.e_shnum);
    if (count == 0) add_section(file_, {.sh_size = file_.size().value_or(0)}, folder, checksum);
    const uint64_t names = section(native(header_.e_shstrndx)).sh_offset;
    uint64_t code = 0;
    for (uint64_t i = 0; i < count; ++i) {
      const Elf64_Shdr one = section(i);
      if ((one.sh_flags & SHF_ALLOC) == 0 || one.sh_type == SHT_NOTE) continue;
      checksum.add_field(std::to_string(one.sh_size));
      if (one.sh_type != SHT_NOBITS) add_section(file_, one, folder, checksum);
      if ((one.sh_flags & SHF_EXECINSTR) != 0 &&
          record_at<std::array<char, 6>>(file_, names + one.sh_name) == std::to_array(".text"))
        code += one.sh_size;
    }
    return code;
  }

 private:
  template <class Number>
  Number native(Number value) const {
    if ((header_.e_ident[EI_DATA] == ELFDATA2MSB) == (std::endian::native == std::endian::big))
      return value;
    auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
    std::ranges::reverse(bytes);
    return std::bit_cast<Number>(bytes);
  }

  Elf64_Shdr section(uint64_t index) const {
    const auto raw = record_at<Section>(file_, native(header_.e_shoff) + index * sizeof(Section));
    return {.sh_name = native(raw.sh_name),
            .sh_type = native(raw.sh_type),
            .sh_flags = native(raw.sh_flags),
            .sh_offset = native(raw.sh_offset),
            .sh_size = native(raw.sh_size)};
  }

  const FileSource& file_;
  Header header_;
};

}  // namespace

Executables executables_in(const fs::path& folder, const TreeState& state,
                           const std::function<bool(const TreeEntry&)>& is_made) {
  Checksum checksum;
  Executables found;
  bool any = false;
  for (const TreeEntry& entry : state.entries()) {
    // CMake builds a probe with the compiler that it was given, whatever the project then uses.
    if (!S_ISREG(entry.mode) || entry.size < sizeof(Elf64_Ehdr) ||
        contains(entry.name, "CMakeFiles/"))
      continue;
    const fs::path path = entry.name.empty() ? folder : folder / entry.name;
    if (::access(path.c_str(), R_OK) != 0) continue;
    const FileSource file(path);
    const auto start = record_at<Elf64_Ehdr>(file, 0);
    if (std::memcmp(start.e_ident, ELFMAG, SELFMAG) != 0) continue;
    const auto add = [&](const auto& elf) {
      if (!elf.is_program()) return;
      any = true;
      const uint64_t code = elf.add_to(checksum, folder.string());
      if (is_made(entry)) found.code_bytes += code;
    };
    if (start.e_ident[EI_CLASS] == ELFCLASS64) {
      add(ElfFile<Elf64_Ehdr, Elf64_Shdr>(file));
    } else {
      add(ElfFile<Elf32_Ehdr, Elf32_Shdr>(file));
    }
  }
  if (any) found.checksum = checksum.hex();
  return found;
}

}  // namespace assay
