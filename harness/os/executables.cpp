#include "os/executables.h"

#include <fcntl.h>
#include <gelf.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "os/checksum.h"
#include "os/compiled_files.h"
#include "os/fatbin.h"

namespace assay {
namespace {

using ElfHandle = std::unique_ptr<Elf, int (*)(Elf*)>;

// The file is read, not mapped, since one that shrinks meanwhile would be a crash.
ElfHandle open_elf(const Descriptor& file, Elf* archive = nullptr) {
  static const bool is_ready = elf_version(EV_CURRENT) != EV_NONE;
  if (!is_ready) fail("cannot use libelf: {}", elf_errmsg(-1));
  return {elf_begin(file.get(), ELF_C_READ, archive), elf_end};
}

// Null unless it is an executable or a shared library, or an object that is asked for.
ElfHandle open_program(const Descriptor& file, bool with_objects) {
  ElfHandle elf = open_elf(file);
  GElf_Ehdr header;
  if (!gelf_getehdr(elf.get(), &header) || (header.e_type != ET_EXEC && header.e_type != ET_DYN &&
                                            !(with_objects && header.e_type == ET_REL)))
    elf.reset();
  return elf;
}

// A section that is in memory when the program runs.
struct LoadedSection {
  uint64_t offset = 0;
  uint64_t size = 0;
  bool is_in_file = true;  // unlike .bss
  std::string name;
};

// Nothing if the table of sections is damaged, or was stripped.
std::optional<std::vector<LoadedSection>> loaded_sections(Elf* elf, uint64_t file_size) {
  size_t names = 0;
  if (elf_getshdrstrndx(elf, &names) != 0) return std::nullopt;
  std::vector<LoadedSection> sections;
  for (Elf_Scn* each = elf_nextscn(elf, nullptr); each; each = elf_nextscn(elf, each)) {
    GElf_Shdr header;
    if (!gelf_getshdr(each, &header)) return std::nullopt;
    if ((header.sh_flags & SHF_ALLOC) == 0 || header.sh_type == SHT_NOTE) continue;
    const char* const name = elf_strptr(elf, names, header.sh_name);
    const LoadedSection section = {.offset = header.sh_offset,
                                   .size = header.sh_size,
                                   .is_in_file = header.sh_type != SHT_NOBITS,
                                   .name = name ? name : ""};
    const bool fits = section.offset <= file_size && section.size <= file_size - section.offset;
    if (section.is_in_file && !fits) return std::nullopt;
    sections.push_back(section);
  }
  if (sections.empty()) return std::nullopt;
  return sections;
}

// __FILE__ puts the folder into the data, so it is blanked: the folders of all sides are as long.
void add_section(const FileSource& file, const LoadedSection& section, const std::string& folder,
                 Checksum& checksum) {
  constexpr uint64_t kPiece = 4 << 20;
  checksum.add_field(std::to_string(section.size));
  if (!section.is_in_file) return;
  std::string held;
  for (uint64_t done = 0; done < section.size; done += kPiece) {
    std::string piece(std::min(kPiece, section.size - done), '\0');
    file.read_at(section.offset + done, piece);
    held = replace_all(held + piece, folder, std::string(folder.size(), '\0'));
    const size_t ready = held.size() - std::min(held.size(), folder.size());
    checksum.add(std::string_view(held).substr(0, ready));
    held.erase(0, ready);
  }
  checksum.add(held);
}

// In a cubin, each function has a section of its own.
uint64_t device_code_bytes(const FileSource& file, const LoadedSection& fatbin) {
  std::string bytes(fatbin.is_in_file ? fatbin.size : 0, '\0');
  file.read_at(fatbin.offset, bytes);
  uint64_t total = 0;
  for_each_cubin(bytes, [&](std::string cubin) {
    const ElfHandle elf(elf_memory(cubin.data(), cubin.size()), elf_end);
    for (Elf_Scn* each = elf_nextscn(elf.get(), nullptr); each;
         each = elf_nextscn(elf.get(), each)) {
      GElf_Shdr header;
      if (gelf_getshdr(each, &header) && (header.sh_flags & SHF_EXECINSTR) != 0)
        total += std::min<uint64_t>(header.sh_size, cubin.size());
    }
  });
  return total;
}

void add_source_names(Elf* elf, std::set<std::string>& names) {
  for (Elf_Scn* each = elf_nextscn(elf, nullptr); each; each = elf_nextscn(elf, each)) {
    GElf_Shdr header;
    if (!gelf_getshdr(each, &header) || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* const table = elf_getdata(each, nullptr);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(table, index, &symbol); ++index) {
      if (GELF_ST_TYPE(symbol.st_info) != STT_FILE) continue;
      const char* const name = elf_strptr(elf, header.sh_link, symbol.st_name);
      if (name && *name != '\0') names.insert(fs::path(name).filename());
    }
  }
}

}  // namespace

std::set<std::string> sources_of_library(const fs::path& file) {
  const Descriptor descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  const ElfHandle elf = open_elf(descriptor);
  std::set<std::string> names;
  add_source_names(elf.get(), names);
  for (bool has_more = elf_kind(elf.get()) == ELF_K_AR; has_more;) {
    const ElfHandle member = open_elf(descriptor, elf.get());
    add_source_names(member.get(), names);
    has_more = elf_next(member.get()) != ELF_C_NULL;
  }
  names.erase("crtstuff.c");  // which the compiler adds to each shared library
  return names;
}

Executables executables_in(const fs::path& folder, const TreeState& state,
                           const std::function<bool(const TreeEntry&)>& is_made,
                           bool with_objects) {
  Checksum checksum;
  Executables found;
  for (const TreeEntry& entry : state.entries()) {
    if (!S_ISREG(entry.mode) || entry.size < sizeof(Elf64_Ehdr) ||
        is_in_build_system_folder(entry.name))
      continue;
    const fs::path path = entry.name.empty() ? folder : folder / entry.name;
    const Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const ElfHandle elf =
        descriptor ? open_program(descriptor, with_objects) : ElfHandle(nullptr, elf_end);
    if (!elf) continue;
    (is_made(entry) ? found.made : found.others).insert(entry.name);
    const FileSource file(path);
    const uint64_t size = file.size().value_or(0);
    // Where the sections are unknown all bytes count, so that two programs never pass for one.
    const std::vector<LoadedSection> whole_file = {{.size = size}};
    for (const LoadedSection& section : loaded_sections(elf.get(), size).value_or(whole_file)) {
      add_section(file, section, folder.string(), checksum);
      if (!is_made(entry)) continue;
      if (section.name == ".text" || section.name.starts_with(".text."))
        found.code_bytes += section.size;
      if (section.name == ".nv_fatbin") found.code_bytes += device_code_bytes(file, section);
    }
  }
  if (!found.made.empty() || !found.others.empty()) found.checksum = checksum.hex();
  return found;
}

}  // namespace assay
