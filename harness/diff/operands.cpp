#include "diff/operands.h"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace assay::diff {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

struct Number {
  uint64_t value = 0;
  Span span;
};

// Hexadecimal after 0x, and otherwise in that base.
std::optional<Number> number_at(std::string_view text, size_t at, int base) {
  if (at >= text.size()) return std::nullopt;
  const bool has_prefix = text.substr(at).starts_with("0x");
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin() + at + (has_prefix ? 2 : 0), text.end(),
                                            value, has_prefix ? 16 : base);
  if (error != std::errc()) return std::nullopt;
  return Number{value, {at, static_cast<size_t>(end - text.begin())}};
}

// "1220 <twice>" at the end, or "0x1220" in a file without symbols.
std::optional<Number> last_number(std::string_view text) {
  const std::string_view bare = text.substr(0, text.find(" <"));
  auto number = number_at(bare, bare.find_last_of(" \t") + 1, 16);
  if (!number || number->span.end != bare.size() || number->span.begin == 0) return std::nullopt;
  number->span.end = text.size();
  return number;
}

// One instruction, and what has been found in it.
struct InstructionScan {
  const Image& image;
  size_t index;
  Instruction instruction;
  uint64_t end;
  std::vector<AddressUse> found;

  // objdump counts from the start of the section in an object.
  void add_target(const Number& target, uint64_t width = 0) {
    const bool is_object = image.kind == Image::Kind::kObject;
    const uint64_t start = is_object ? image.section_before(instruction.address)->address : 0;
    found.push_back({index, target.span, start + target.value, "", width});
  }
};

uint64_t width_on_x86(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, uint64_t>, 8> kWidths = {{{"ZMMWORD ", 64},
                                                                             {"YMMWORD ", 32},
                                                                             {"XMMWORD ", 16},
                                                                             {"TBYTE ", 10},
                                                                             {"QWORD ", 8},
                                                                             {"DWORD ", 4},
                                                                             {"WORD ", 2},
                                                                             {"BYTE ", 1}}};
  for (const auto& [word, width] : kWidths) {
    if (contains(text, word)) return width;
  }
  return 0;
}

bool is_branch_on_x86(std::string_view before_target) {
  const std::string_view words = trim(before_target);
  const std::string_view mnemonic = words.substr(words.rfind(' ') + 1);
  return mnemonic.starts_with('j') || mnemonic.starts_with("call") ||
         mnemonic.starts_with("loop") || mnemonic == "xbegin";
}

// Flags such as 0x410000 lie within the code of many programs, but seldom at a function's start.
bool may_be_address(const Image& image, uint64_t value) {
  return image.holds(value) &&
         (!image.section_before(value)->is_code() || image.section_before(value)->is_plt() ||
          std::ranges::binary_search(image.symbols, value, {}, &Symbol::address));
}

void find_on_x86(InstructionScan& scan) {
  const std::string_view text = scan.instruction.text;
  if (const auto target = last_number(text);
      target && is_branch_on_x86(text.substr(0, target->span.begin)))
    return scan.add_target(*target);
  const bool is_fixed = scan.image.kind == Image::Kind::kFixedAddresses;
  for (size_t at = text.find("0x"); at != kNowhere; at = text.find("0x", at + 2)) {
    const auto number = number_at(text, at, 16);
    constexpr std::string_view kRip = "rip+";
    if (number && text.substr(0, at).ends_with(kRip)) {
      scan.found.push_back({scan.index,
                            {at - kRip.size(), number->span.end},
                            scan.end + number->value,
                            "",
                            width_on_x86(text)});
    } else if (number && is_fixed && may_be_address(scan.image, number->value)) {
      const bool is_read = text.substr(0, at).ends_with("ds:");
      scan.found.push_back(
          {scan.index, number->span, number->value, "", is_read ? width_on_x86(text) : 0});
    }
  }
}

// AArch64 makes an address in two steps: adrp puts its page into a register, and a later
// instruction adds the rest. So the registers are followed, also along branches that go forward.
class PageRegisters {
 public:
  void find(InstructionScan& scan) {
    const std::string_view text = scan.instruction.text;
    const std::string_view mnemonic = text.substr(0, text.find('\t'));
    const size_t first = mnemonic.size() + 1;
    // The instruction before may be a call that never returns, so a branch knows better.
    if (const auto known = ahead_.extract(scan.instruction.address)) pages_ = known.mapped();

    const bool is_branch = mnemonic == "b" || mnemonic.starts_with("b.") ||
                           mnemonic.starts_with("cb") || mnemonic == "tbz" || mnemonic == "tbnz";
    const bool has_target = is_branch || mnemonic == "bl" || mnemonic.starts_with("adr") ||
                            (mnemonic.starts_with("ldr") && !contains(text, "["));
    const auto target = has_target ? last_number(text) : std::nullopt;
    const auto written = register_at(text, first);
    if (mnemonic == "adrp" && target && written) {
      scan.found.push_back({scan.index, target->span, std::nullopt, "page"});
      if (scan.image.kind != Image::Kind::kObject) pages_[*written] = target->value;
      return;
    }
    if (target) {
      scan.add_target(*target, width_of(text));
      if (is_branch && target->value > scan.instruction.address)
        ahead_.emplace(target->value, pages_);
    } else {
      find_rest_of_address(scan, mnemonic);
    }
    if (mnemonic == "bl" || mnemonic == "blr")
      std::fill_n(pages_.begin(), kCallersRegisters, std::nullopt);
    if (!written || is_branch || mnemonic.starts_with("st") || mnemonic == "cmp") return;
    const auto second = register_at(text, text.find(", ") + 2);
    if (mnemonic == "ldp" && second) pages_[*second].reset();
    pages_[*written] = mnemonic == "mov" && second ? pages_[*second] : std::nullopt;
  }

  static uint64_t width_of(std::string_view text) {
    const size_t first = text.find('\t') + 1;
    if (!text.starts_with("ld") || first == 0) return 0;
    const size_t size = std::string_view("bbhhswdxqq").find(text[first]);
    return size == kNowhere ? 0 : uint64_t{text.starts_with("ldp") ? 2U : 1U} << size / 2;
  }

 private:
  static constexpr size_t kCallersRegisters = 19;
  using Pages = std::array<std::optional<uint64_t>, 31>;

  std::optional<size_t> register_at(std::string_view text, size_t at) const {
    if (at >= text.size() || (text[at] != 'x' && text[at] != 'w')) return std::nullopt;
    const auto number = number_at(text, at + 1, 10);
    return number && number->value < pages_.size() ? std::optional(number->value) : std::nullopt;
  }

  // "add x1, x1, #0xd40", "ldr w1, [x1, #112]" or "ldr w1, [x1]".
  void find_rest_of_address(InstructionScan& scan, std::string_view mnemonic) const {
    const std::string_view text = scan.instruction.text;
    const size_t mark = text.find(mnemonic == "add" ? ' ' : '[');
    const auto base = mark == kNowhere ? std::nullopt : register_at(text, mark + 1);
    const auto page = base ? pages_[*base] : std::nullopt;
    const size_t after = text.find_first_of(",]", mark);
    const bool moves_base = contains(text, "], ") || text.ends_with('!');
    if (!page || after == kNowhere || moves_base) return;
    std::optional<Number> offset;
    if (text[after] == ']') offset = Number{0, {after, after}};
    if (text.substr(after).starts_with(", #")) offset = number_at(text, after + 3, 10);
    if (offset) {
      scan.found.push_back(
          {scan.index, {after, offset->span.end}, *page + offset->value, "", width_of(text)});
    }
  }

  Pages pages_;
  std::map<uint64_t, Pages> ahead_;
};

// In an object an operand is a blank, and a relocation says what the linker will put there.
void apply_relocations(InstructionScan& scan) {
  const Image& image = scan.image;
  const bool is_x86 = image.machine == EM_X86_64;
  const std::string_view text = scan.instruction.text;
  for (auto each = image.relocations.lower_bound(scan.instruction.address);
       each != image.relocations.end() && each->first < scan.end; ++each) {
    const auto& [place, relocation] = *each;
    const bool is_relative = image.is_relative(relocation);
    if (scan.found.empty() || (is_x86 && !is_relative)) {
      scan.found.push_back({.instruction = scan.index,
                            .operand = {text.size(), text.size()},
                            .width = is_x86 ? 0 : PageRegisters::width_of(text)});
    }
    AddressUse& use = is_relative ? scan.found.front() : scan.found.back();
    const uint64_t offset =
        static_cast<uint64_t>(relocation.addend) + (is_relative ? scan.end - place : 0);
    use.address = relocation.base ? std::optional(*relocation.base + offset) : std::nullopt;
    use.symbol = relocation.base ? "" : relocation.symbol;
    if (!relocation.base && offset != 0) use.symbol += fmt::format("+{:#x}", offset);
    if (is_relative && relocation.type != R_X86_64_PC32 && relocation.type != R_X86_64_PLT32)
      use.symbol += "@got";
  }
}

}  // namespace

std::vector<AddressUse> find_address_uses(const Image& image,
                                          const std::vector<Instruction>& instructions) {
  std::vector<AddressUse> uses;
  PageRegisters registers;
  auto symbol = image.symbols.begin();
  for (size_t i = 0; i < instructions.size(); ++i) {
    const uint64_t address = instructions[i].address;
    const ImageSection* const section = image.section_before(address);
    if (!section) continue;
    for (; symbol != image.symbols.end() && symbol->address <= address; ++symbol) registers = {};
    const uint64_t next = i + 1 < instructions.size() ? instructions[i + 1].address : UINT64_MAX;
    InstructionScan scan = {image, i, instructions[i], std::min(next, section->end())};
    if (image.machine == EM_X86_64) {
      find_on_x86(scan);
    } else {
      registers.find(scan);
    }
    if (image.kind == Image::Kind::kObject) apply_relocations(scan);
    uses.insert(uses.end(), scan.found.begin(), scan.found.end());
  }
  return uses;
}

}  // namespace assay::diff
