#include "os/executables.h"

#include <fcntl.h>
#include <gelf.h>

#include "os/scratch.h"

namespace assay::testing {
namespace {

struct ElfSample {
  int word_size = ELFCLASS64;
  unsigned char byte_order = ELFDATA2LSB;
  GElf_Half type = ET_EXEC;
  std::string code = "twelve bytes";
  std::string data = "data";
  std::string debug = "debug";
  std::string note = "build id";
};

class ExecutablesIn : public Scratch {
 protected:
  void write_elf(const std::string& folder, ElfSample sample) const {
    make_folders(at(folder));
    const Descriptor file(::open(at(folder + "/program").c_str(), O_RDWR | O_CREAT, 0755));
    elf_version(EV_CURRENT);
    Elf* const elf = elf_begin(file.get(), ELF_C_WRITE, nullptr);
    ASSERT_TRUE(gelf_newehdr(elf, sample.word_size));
    std::string names(1, '\0');
    const auto add = [&](const char* name, GElf_Word type, GElf_Xword flags, std::string& bytes) {
      GElf_Shdr header = {
          .sh_name = static_cast<GElf_Word>(names.size()), .sh_type = type, .sh_flags = flags};
      names.append(name).push_back('\0');
      Elf_Scn* const section = elf_newscn(elf);
      *elf_newdata(section) = {
          .d_buf = bytes.data(), .d_version = EV_CURRENT, .d_size = bytes.size(), .d_align = 1};
      gelf_update_shdr(section, &header);
      return static_cast<GElf_Half>(elf_ndxscn(section));
    };
    add(".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, sample.code);
    add(".rodata", SHT_PROGBITS, SHF_ALLOC, sample.data);
    add(".debug_info", SHT_PROGBITS, 0, sample.debug);
    add(".note", SHT_NOTE, SHF_ALLOC, sample.note);
    GElf_Ehdr header;
    gelf_getehdr(elf, &header);
    header.e_ident[EI_DATA] = sample.byte_order;
    header.e_type = sample.type;
    header.e_version = EV_CURRENT;
    header.e_shstrndx = add(".shstrtab", SHT_STRTAB, 0, names);
    gelf_update_ehdr(elf, &header);
    EXPECT_GT(elf_update(elf, ELF_C_WRITE), 0) << elf_errmsg(-1);
    elf_end(elf);
  }

  Executables found_in(const std::string& folder) const {
    return executables_in(at(folder), TreeState(at(folder)), [](const TreeEntry&) { return true; });
  }

  Executables made(const std::string& folder, const ElfSample& sample) const {
    write_elf(folder, sample);
    return found_in(folder);
  }
};

TEST_F(ExecutablesIn, AProgramOfAnyWordSizeAndByteOrderIsRead) {
  EXPECT_EQ(made("a", {ELFCLASS64, ELFDATA2LSB}).code_bytes, 12);
  EXPECT_EQ(made("b", {ELFCLASS32, ELFDATA2LSB}).code_bytes, 12);
  EXPECT_EQ(made("c", {ELFCLASS64, ELFDATA2MSB}).code_bytes, 12);
  EXPECT_EQ(made("d", {ELFCLASS32, ELFDATA2MSB, ET_DYN}).code_bytes, 12);
}

TEST_F(ExecutablesIn, OnlyCodeAndDataCount) {
  const std::string plain = made("a", {}).checksum;
  EXPECT_EQ(made("b", {.debug = "other debug", .note = "other id"}).checksum, plain);
  EXPECT_NE(made("c", {.code = "twelve Bytes"}).checksum, plain);
  EXPECT_NE(made("d", {.data = "date"}).checksum, plain);
  EXPECT_EQ(made("e", {.data = at("e/x.c")}).checksum, made("f", {.data = at("f/x.c")}).checksum);
}

TEST_F(ExecutablesIn, ObjectsAndOtherFilesAreNoPrograms) {
  write_elf("a", {.type = ET_REL});
  write_file(at("a/script"), std::string(100, '#'));
  write_file(at("a/archive"), "!<arch>\n" + std::string(100, ' '));
  EXPECT_EQ(found_in("a").checksum, "");
}

TEST_F(ExecutablesIn, ABuildSystemsProbesAreNoPartOfTheBenchmark) {
  write_elf("a/CMakeFiles/CompilerIdC", {});
  write_elf("a/out/meson-private", {});
  EXPECT_EQ(found_in("a").checksum, "");
}

TEST_F(ExecutablesIn, ProgramsWithoutTheirTableOfSectionsStillDiffer) {
  write_elf("a", {});
  write_elf("b", {.code = "twelve Bytes"});
  for (const char* name : {"a/program", "b/program"})
    fs::resize_file(at(name), fs::file_size(at(name)) - 10);
  EXPECT_NE(found_in("a").checksum, "");
  EXPECT_NE(found_in("a").checksum, found_in("b").checksum);
}

}  // namespace
}  // namespace assay::testing
