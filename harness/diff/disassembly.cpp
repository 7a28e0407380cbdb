#include "diff/disassembly.h"

#include <elf.h>
#include <sys/utsname.h>

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "diff/operands.h"
#include "diff/tool.h"
#include "os/host.h"

namespace assay::diff {
namespace {

std::vector<std::string> objdump_for(unsigned machine) {
  if (machine != EM_X86_64 && machine != EM_AARCH64)
    fail("it is for another processor than x86-64 and AArch64");
  const std::string processor = machine == EM_X86_64 ? "x86_64" : "aarch64";
  utsname host{};
  ::uname(&host);
  const bool is_native = processor == host.machine;
  const std::string program = is_native ? "objdump" : processor + "-linux-gnu-objdump";
  if (!find_program(program, caller_environment()))
    fail("there is no '{}' on the PATH; Debian's package is binutils{}", program,
         is_native ? "" : "-" + replace_all(processor, "_", "-") + "-linux-gnu");
  std::vector<std::string> words = {program, "-d", "-w", "-z", "--no-show-raw-insn"};
  // Intel's syntax says how many bytes an operand has.
  if (machine == EM_X86_64) words.emplace_back("-Mintel");
  return words;
}

// In an object each section counts from 0, and several may have one name.
const ImageSection* next_section_named(const Image& image, const ImageSection* last,
                                       std::string_view name) {
  const auto from = image.sections.begin() + (last ? last - image.sections.data() + 1 : 0);
  const auto found = std::find_if(from, image.sections.end(), [&](const ImageSection& section) {
    return section.is_code() && section.name == name;
  });
  if (found == image.sections.end()) fail("objdump shows the unknown section {}", one_line(name));
  return &*found;
}

}  // namespace

bool Instruction::is_padding() const {
  std::string_view rest = text;
  for (const std::string_view prefix : {"data16 ", "cs "}) {
    while (rest.starts_with(prefix)) rest.remove_prefix(prefix.size());
  }
  return rest.starts_with("nop") || rest == "xchg   ax,ax";
}

size_t Disassembly::instruction_at(uint64_t address) const {
  return static_cast<size_t>(
      std::ranges::lower_bound(instructions, address, {}, &Instruction::address) -
      instructions.begin());
}

std::span<const AddressUse> Disassembly::uses_in(size_t first, size_t end) const {
  return {std::ranges::lower_bound(uses, first, {}, &AddressUse::instruction),
          std::ranges::lower_bound(uses, end, {}, &AddressUse::instruction)};
}

Disassembly disassemble(const Image& image, const std::filesystem::path& file) {
  constexpr std::string_view kHeading = "Disassembly of section ";
  std::vector<std::string> command = objdump_for(image.machine);
  command.push_back(std::filesystem::absolute(file));
  Disassembly code = {std::make_unique<std::string>(output_of_tool(std::move(command)))};

  const std::string_view comment = image.machine == EM_X86_64 ? " # " : "//";
  const ImageSection* section = nullptr;
  for (std::string_view line : split_lines(*code.text)) {
    if (image.kind == Image::Kind::kObject && line.starts_with(kHeading)) {
      section = next_section_named(image, section,
                                   line.substr(kHeading.size(), line.size() - kHeading.size() - 1));
    }
    line = trim(line);
    uint64_t address = 0;
    const char* const end = std::from_chars(line.begin(), line.end(), address, 16).ptr;
    const std::string_view rest(end, line.end());
    if (end == line.begin() || !rest.starts_with(":\t")) continue;
    code.instructions.push_back(
        {address + (section ? section->address : 0), trim(rest.substr(2, rest.find(comment) - 2))});
  }
  std::ranges::stable_sort(code.instructions, {}, &Instruction::address);
  code.uses = find_address_uses(image, code.instructions);
  return code;
}

}  // namespace assay::diff
