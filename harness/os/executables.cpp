#include "os/executables.h"

#include <elf.h>

#include <cstring>

#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"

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

}  // namespace

std::string executables_checksum(const fs::path& folder) {
  Checksum checksum;
  bool found = false;
  for (const std::string& name : list_tree(folder)) {
    // CMake builds a probe with the compiler that it was given, whatever the project then uses.
    const fs::file_status status = fs::symlink_status(folder / name);
    constexpr auto kRunnable = fs::perms::owner_exec | fs::perms::owner_read;
    if (!fs::is_regular_file(status) || (status.permissions() & kRunnable) != kRunnable ||
        contains(name, "CMakeFiles/"))
      continue;
    const FileSource file(folder / name);
    if (!file.size()) continue;
    const auto header = record_at<Elf64_Ehdr>(file, 0);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) continue;
    found = true;
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_shnum == 0) {
      add_section(file, {.sh_size = *file.size()}, folder.string(), checksum);
      continue;
    }
    for (uint64_t i = 0; i < header.e_shnum; ++i) {
      const auto section = record_at<Elf64_Shdr>(file, header.e_shoff + i * sizeof(Elf64_Shdr));
      if ((section.sh_flags & SHF_ALLOC) == 0 || section.sh_type == SHT_NOTE) continue;
      checksum.add_field(std::to_string(section.sh_size));
      if (section.sh_type != SHT_NOBITS) add_section(file, section, folder.string(), checksum);
    }
  }
  return found ? checksum.hex() : "";
}

}  // namespace assay
