#include "inject/cupti/sass.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <set>

namespace assay::cupti {
namespace {

struct KernelHashes {
  std::mutex mutex;
  // For each kernel's mangled name, two hashes from each module that has it: that of the kernel's
  // own code, and that of the module's device functions.
  std::map<std::string, std::set<std::pair<size_t, size_t>>> hashes;
};

// Never destroyed: CUPTI may still call while the program's own destructors run.
KernelHashes& kernel_hashes() {
  static KernelHashes& known = *new KernelHashes;
  return known;
}

std::string_view part_of(std::string_view bytes, uint64_t offset, uint64_t size) {
  return bytes.substr(std::min<uint64_t>(offset, bytes.size()), size);
}

// What lies past the end of the file reads as zeros.
template <class Header>
Header header_at(std::string_view file, uint64_t offset) {
  Header header = {};
  part_of(file, offset, sizeof header).copy(reinterpret_cast<char*>(&header), sizeof header);
  return header;
}

std::map<std::string_view, std::string_view> sections_of(std::string_view file) {
  if (!file.starts_with(ELFMAG)) return {};
  const auto elf = header_at<Elf64_Ehdr>(file, 0);
  const auto section = [&](size_t index) {
    return header_at<Elf64_Shdr>(file, elf.e_shoff + index * elf.e_shentsize);
  };
  const Elf64_Shdr names = section(elf.e_shstrndx);
  std::map<std::string_view, std::string_view> sections;
  for (size_t i = 1; i < elf.e_shnum; ++i) {
    const Elf64_Shdr header = section(i);
    const std::string_view name = part_of(file, names.sh_offset + header.sh_name, names.sh_size);
    sections[name.substr(0, name.find('\0'))] = part_of(file, header.sh_offset, header.sh_size);
  }
  return sections;
}

}  // namespace

void hash_kernels(std::string_view cubin) {
  constexpr std::string_view kCode = ".text.";
  const auto sections = sections_of(cubin);
  std::map<std::string, size_t> kernels;
  size_t functions = 0;
  for (const auto& [section, bytes] : sections) {
    if (!section.starts_with(kCode)) continue;
    const std::string name(section.substr(kCode.size()));
    const size_t hash = std::hash<std::string_view>()(bytes);
    // Only a kernel has a bank of constants for its arguments.
    if (sections.contains(".nv.constant0." + name)) {
      kernels[name] = hash;
    } else {
      functions += hash;
    }
  }
  const std::lock_guard lock(kernel_hashes().mutex);
  for (const auto& [name, hash] : kernels) kernel_hashes().hashes[name].emplace(hash, functions);
}

void write_sass(FILE* log, const std::string& kernel) {
  const std::lock_guard lock(kernel_hashes().mutex);
  for (const auto& [own, functions] : kernel_hashes().hashes[kernel])
    std::fprintf(log, "sass %zu %zu %s\n", own, functions, kernel.c_str());
}

}  // namespace assay::cupti
