#include "diff/image.h"

#include <gelf.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>

#include "base/error.h"

namespace assay::diff {
namespace {

// Without the process id that nvcc puts in front: "tmpxft_00001a2b_00000000-6_k.cudafe1.cpp".
std::string source_name(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename();
  return name.starts_with("tmpxft_") ? name.substr(name.find('_', name.find('-')) + 1) : name;
}

class ImageReader {
 public:
  explicit ImageReader(std::string file) : file_(std::move(file)) {
    elf_version(EV_CURRENT);
    elf_.reset(elf_memory(file_.data(), file_.size()));
  }

  Image read() && {
    constexpr unsigned kFirstCudaAbiWithShiftedFlags = 8;
    GElf_Ehdr header;
    require(gelf_getehdr(elf_.get(), &header) != nullptr);
    image_.machine = header.e_machine;
    const bool is_cubin = header.e_machine == EM_CUDA;
    image_.kind = is_cubin ? Image::Kind::kObject : kind_of_elf(file_).value_or(image_.kind);
    const bool is_shifted = header.e_ident[EI_ABIVERSION] >= kFirstCudaAbiWithShiftedFlags;
    image_.gpu_architecture = (header.e_flags >> (is_shifted ? 8 : 0)) & 0xff;

    read_sections();
    // A stripped file has only the symbols that the loader needs.
    auto table = std::ranges::find(headers_, GElf_Word{SHT_SYMTAB}, &GElf_Shdr::sh_type);
    if (table == headers_.end())
      table = std::ranges::find(headers_, GElf_Word{SHT_DYNSYM}, &GElf_Shdr::sh_type);
    if (table != headers_.end()) read_symbols(static_cast<size_t>(table - headers_.begin()));
    for (size_t index = 0; index < headers_.size(); ++index) read_relocations(index);
    std::ranges::stable_sort(image_.sections, {}, &ImageSection::address);
    std::ranges::stable_sort(image_.symbols, {}, &Symbol::address);
    return std::move(image_);
  }

 private:
  static void require(bool holds) {
    if (!holds) fail("it is a damaged ELF file");
  }

  bool is_object() const { return image_.kind == Image::Kind::kObject; }

  std::string text_at(size_t table, size_t offset) const {
    const char* const text = elf_strptr(elf_.get(), table, offset);
    return text ? text : "";
  }

  Elf_Data* data_of(size_t index) const {
    return elf_getdata(elf_getscn(elf_.get(), index), nullptr);
  }

  void read_sections() {
    size_t names = 0;
    size_t count = 0;
    require(elf_getshdrstrndx(elf_.get(), &names) == 0 && elf_getshdrnum(elf_.get(), &count) == 0);
    if (count == 0) fail("its table of sections was removed");
    for (size_t index = 0; index < count; ++index) {
      GElf_Shdr& header = headers_.emplace_back();
      require(gelf_getshdr(elf_getscn(elf_.get(), index), &header) != nullptr);
      const bool is_in_file = header.sh_type != SHT_NOBITS;
      // The addresses of .tbss are those of the sections after it.
      if ((header.sh_flags & SHF_ALLOC) == 0 || header.sh_size == 0 ||
          (!is_in_file && (header.sh_flags & SHF_TLS) != 0))
        continue;
      require(!is_in_file || (header.sh_offset <= file_.size() &&
                              header.sh_size <= file_.size() - header.sh_offset));
      const uint64_t address = is_object() ? uint64_t{index} << 40 : header.sh_addr;
      starts_[index] = is_object() ? address : 0;
      image_.sections.push_back({text_at(names, header.sh_name), address, header.sh_size,
                                 is_in_file ? file_.substr(header.sh_offset, header.sh_size) : "",
                                 header.sh_type, header.sh_flags});
    }
  }

  std::optional<uint64_t> address_of(const GElf_Sym& symbol) const {
    const auto start = starts_.find(symbol.st_shndx);
    if (start == starts_.end() || GELF_ST_TYPE(symbol.st_info) == STT_TLS) return std::nullopt;
    return start->second + symbol.st_value;
  }

  void read_symbols(size_t table) {
    Elf_Data* const data = data_of(table);
    std::string file;
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(data, index, &symbol); ++index) {
      const std::string name = text_at(headers_[table].sh_link, symbol.st_name);
      const int type = GELF_ST_TYPE(symbol.st_info);
      const bool is_local = GELF_ST_BIND(symbol.st_info) == STB_LOCAL;
      if (type == STT_FILE) file = source_name(name);
      if (name.starts_with("_gfortran_")) image_.is_gfortran = true;
      const auto address = address_of(symbol);
      if (!address) continue;
      const bool is_in_code = (headers_[symbol.st_shndx].sh_flags & SHF_EXECINSTR) != 0;
      const bool is_function = type == STT_FUNC || type == STT_GNU_IFUNC ||
                               (type == STT_NOTYPE && !is_local && is_in_code);
      if (is_function || (type == STT_OBJECT && symbol.st_size > 0)) {
        image_.symbols.push_back({name.substr(0, name.find('@')), is_local ? file : "", *address,
                                  symbol.st_size, is_function});
      }
    }
  }

  void read_relocations(size_t index) {
    const GElf_Shdr& header = headers_[index];
    const auto start = starts_.find(is_object() ? header.sh_info : index);
    if ((header.sh_type != SHT_RELA && header.sh_type != SHT_REL) || start == starts_.end()) return;
    require(header.sh_link < headers_.size());
    Elf_Data* const data = data_of(index);
    Elf_Data* const symbols = data_of(header.sh_link);
    GElf_Rela entry;
    GElf_Rel bare;
    for (int i = 0; header.sh_type == SHT_RELA ? gelf_getrela(data, i, &entry) != nullptr
                                               : gelf_getrel(data, i, &bare) != nullptr;
         ++i) {
      if (header.sh_type == SHT_REL) entry = {bare.r_offset, bare.r_info, 0};
      Relocation relocation = {
          .type = GELF_R_TYPE(entry.r_info), .base = 0, .addend = entry.r_addend};
      GElf_Sym symbol;
      if (const auto number = static_cast<int>(GELF_R_SYM(entry.r_info)); number != 0) {
        require(gelf_getsym(symbols, number, &symbol) != nullptr);
        relocation.symbol = text_at(headers_[header.sh_link].sh_link, symbol.st_name);
        relocation.base = address_of(symbol);
      }
      image_.relocations.emplace(start->second + entry.r_offset, std::move(relocation));
    }
  }

  std::string file_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_ = {nullptr, elf_end};
  std::vector<GElf_Shdr> headers_;
  std::map<size_t, uint64_t> starts_;  // of each loaded section, what its symbols count from
  Image image_;
};

}  // namespace

bool ImageSection::is_code() const { return (flags & SHF_EXECINSTR) != 0; }

bool ImageSection::is_constant() const {
  return (flags & SHF_WRITE) == 0 || name.starts_with(".data.rel.ro");
}

bool ImageSection::is_data() const {
  constexpr std::array kTypes = {SHT_PROGBITS, SHT_NOBITS, SHT_INIT_ARRAY, SHT_FINI_ARRAY,
                                 SHT_PREINIT_ARRAY};
  constexpr std::array kOthers = {
      ".eh_frame", ".gcc_except_table", ".sframe",        ".interp",
      ".debug",    ".nvFatBinSegment",  "__nv_module_id", ".relro_padding"};
  return std::ranges::count(kTypes, static_cast<int>(type)) > 0 && !is_code() && !is_got() &&
         !is_fatbin() &&
         std::ranges::none_of(kOthers, [&](const char* start) { return name.starts_with(start); });
}

const ImageSection* Image::section_before(uint64_t address) const {
  const auto next = std::ranges::upper_bound(sections, address, {}, &ImageSection::address);
  return next == sections.begin() ? nullptr : &*std::prev(next);
}

bool Image::holds(uint64_t address) const {
  const ImageSection* const section = section_before(address);
  return section && address <= section->end();
}

std::string_view Image::bytes_at(uint64_t address) const {
  const ImageSection* const section = section_before(address);
  if (!section || address - section->address >= section->bytes.size()) return {};
  return std::string_view(section->bytes).substr(address - section->address);
}

bool Image::is_relative(const Relocation& relocation) const {
  constexpr std::array kAbsolute = {R_X86_64_64,       R_X86_64_32,      R_X86_64_32S,
                                    R_X86_64_DTPOFF32, R_X86_64_TPOFF32, R_X86_64_GOTOFF64};
  return kind == Kind::kObject && machine == EM_X86_64 &&
         std::ranges::count(kAbsolute, static_cast<int>(relocation.type)) == 0;
}

std::optional<Image::Kind> kind_of_elf(std::string_view start) {
  if (start.size() < EI_NIDENT + 2 || !start.starts_with(ELFMAG)) return std::nullopt;
  switch (start[start[EI_DATA] == ELFDATA2MSB ? EI_NIDENT + 1 : EI_NIDENT]) {
    case ET_REL:
      return Image::Kind::kObject;
    case ET_EXEC:
      return Image::Kind::kFixedAddresses;
    case ET_DYN:
      return Image::Kind::kMovable;
    default:
      return std::nullopt;
  }
}

Image read_image(std::string file) { return ImageReader(std::move(file)).read(); }

}  // namespace assay::diff
