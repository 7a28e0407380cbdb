#include "diff/address_names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/little_endian.h"
#include "os/checksum.h"

namespace assay::diff {
namespace {

constexpr uint64_t kPointer = 8;

// "count" for "count.3", which becomes "count.4" when another function gains a variable.
std::string without_numbers(std::string name) {
  for (size_t dot = name.rfind('.');
       dot != name.npos && dot > 0 && std::ranges::all_of(name.substr(dot + 1), is_digit);
       dot = name.rfind('.'))
    name.resize(dot);
  return name;
}

std::string name_in_file(const Symbol& symbol) {
  return without_numbers(symbol.name) + "\n" + symbol.file;
}

std::string with_offset(const std::string& name, uint64_t offset) {
  return offset == 0 ? name : fmt::format("{}+{:#x}", name, offset);
}

std::string digest_of(std::string_view bytes) { return checksum_of(bytes).substr(0, 16); }

bool is_in_text(char c) {
  return static_cast<unsigned char>(c) >= ' ' || is_blank(c) || c == '\033';
}

}  // namespace

std::set<std::string> ambiguous_names(const Image& one, const Image& other) {
  std::set<std::string> ambiguous;
  for (const Image* image : {&one, &other}) {
    std::map<std::string, std::string> files;
    std::set<std::string> in_files;
    for (const Symbol& symbol : image->symbols) {
      if (!in_files.insert(name_in_file(symbol)).second) ambiguous.insert(name_in_file(symbol));
      const auto& [name, file] = *files.emplace(without_numbers(symbol.name), symbol.file).first;
      if (file != symbol.file) ambiguous.insert(name);
    }
  }
  return ambiguous;
}

AddressNames::AddressNames(const Image& image, const Disassembly& code,
                           const std::set<std::string>& ambiguous)
    : image_(image), code_(code) {
  add_symbols(ambiguous);
  tell_namesakes_apart(ambiguous);
  add_boundaries();
}

void AddressNames::add_symbols(const std::set<std::string>& ambiguous) {
  for (const Symbol& symbol : image_.symbols) {
    const ImageSection* const section = image_.section_before(symbol.address);
    if (!section || symbol.address >= section->end()) continue;
    const std::string stem = without_numbers(symbol.name);
    const bool is_made_up = stem != symbol.name || stem.starts_with(".L");
    if (!symbol.is_function && (section->is_code() || (is_made_up && section->is_constant())))
      continue;
    Named named = {symbol, stem};
    if (ambiguous.contains(stem) && !symbol.file.empty()) named.key += " (" + symbol.file + ")";
    if (symbols_.empty() || symbols_.back().address != symbol.address) {
      symbols_.push_back(std::move(named));
    } else if (named.key < symbols_.back().key) {
      symbols_.back() = std::move(named);
    }
  }
  for (size_t i = 0; i < symbols_.size(); ++i) {
    Named& symbol = symbols_[i];
    const uint64_t next = i + 1 < symbols_.size() ? symbols_[i + 1].address : UINT64_MAX;
    const uint64_t room =
        std::min(next, image_.section_before(symbol.address)->end()) - symbol.address;
    symbol.size = symbol.size == 0 ? room : std::min(symbol.size, room);
  }
}

// Gives distinct keys to symbols of one name and file, such as the variables `static int n` of two
// functions. They go by the first function that uses them, and only then by their order.
void AddressNames::tell_namesakes_apart(const std::set<std::string>& ambiguous) {
  const auto holder_of = [&](uint64_t address) -> const Named* {
    const auto next = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
    return next != symbols_.begin() && address < std::prev(next)->end() ? &*std::prev(next)
                                                                        : nullptr;
  };
  std::map<const Named*, const Named*> users;
  for (const AddressUse& use : code_.uses) {
    const Named* const used = use.address ? holder_of(*use.address) : nullptr;
    if (!used || used->file.empty()) continue;
    const Named* const user = holder_of(code_.instructions[use.instruction].address);
    if (user && user != used && !user->is_start_up()) users.emplace(used, user);
  }
  std::map<std::string, int> counts;
  for (Named& symbol : symbols_) {
    if (users.contains(&symbol) && ambiguous.contains(name_in_file(symbol)))
      symbol.key += " in " + without_numbers(users.at(&symbol)->name);
    if (const int count = ++counts[symbol.key]; count > 1) symbol.key += fmt::format(" #{}", count);
  }
}

void AddressNames::add_boundaries() {
  for (const Symbol& symbol : image_.symbols)
    boundaries_.insert(boundaries_.end(), {symbol.address, symbol.end()});
  for (const AddressUse& use : code_.uses) {
    if (use.address) boundaries_.push_back(*use.address);
  }
  for (const auto& [place, relocation] : image_.relocations) {
    if (relocation.base && !image_.is_relative(relocation))
      boundaries_.push_back(*relocation.base + static_cast<uint64_t>(relocation.addend));
  }
  for (const ImageSection& section : image_.sections) {
    boundaries_.push_back(section.end());
    for (uint64_t at = 0; section.is_data() && at < section.bytes.size(); at += kPointer) {
      if (const auto target = bare_pointer_at(section.address + at)) boundaries_.push_back(*target);
    }
  }
  std::ranges::sort(boundaries_);
}

uint64_t AddressNames::next_boundary(uint64_t address) const {
  const auto next = std::ranges::upper_bound(boundaries_, address);
  return next == boundaries_.end() ? address : *next;
}

// A program at fixed addresses has no relocations, so whatever looks like a pointer counts as one.
std::optional<uint64_t> AddressNames::bare_pointer_at(uint64_t address) const {
  if (image_.kind != Image::Kind::kFixedAddresses || address % kPointer != 0) return std::nullopt;
  const std::string_view bytes = image_.bytes_at(address);
  const uint64_t word = bytes.size() < kPointer ? 0 : load_as<uint64_t>(bytes.data());
  return image_.holds(word) ? std::optional(word) : std::nullopt;
}

// NOLINTBEGIN(misc-no-recursion): a literal may point to literals, and `depth` ends that
std::optional<std::string> AddressNames::pointer_at(uint64_t address, int depth) const {
  if (const auto found = image_.relocations.find(address); found != image_.relocations.end()) {
    const Relocation& relocation = found->second;
    const auto offset = static_cast<uint64_t>(relocation.addend);
    return relocation.base ? name(*relocation.base + offset, 0, depth + 1)
                           : with_offset(relocation.symbol, offset);
  }
  const auto target = bare_pointer_at(address);
  return target ? std::optional(name(*target, 0, depth + 1)) : std::nullopt;
}

std::string AddressNames::name(uint64_t address, uint64_t width, int depth) const {
  constexpr int kDeepest = 3;
  constexpr uint64_t kStubBytes = 16;
  const ImageSection* const section = image_.section_before(address);
  if (!section) return fmt::format("{:#x}", address);
  const bool may_follow = depth < kDeepest;
  if (section->is_plt() && may_follow) {
    for (const AddressUse& slot :
         code_.uses_in(code_.instruction_at(address), code_.instruction_at(address + kStubBytes))) {
      if (const auto target = slot.address ? pointer_at(*slot.address, depth) : std::nullopt)
        return *target;
    }
  }
  if (section->is_got() && may_follow) {
    if (const auto target = pointer_at(address, depth)) return *target + "@got";
    return content(address, kPointer, kDeepest) + "@got";
  }
  if (!section->is_code() && !section->is_data()) return section->name;

  const auto next = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
  const Named* const before =
      next != symbols_.begin() && std::prev(next)->address >= section->address ? &*std::prev(next)
                                                                               : nullptr;
  const bool is_inside = before && address < before->end();
  if (!is_inside && section->is_data() && section->is_constant() && address < section->end())
    return may_follow ? literal(address, width, depth) : section->name;
  return before ? with_offset(before->key, address - before->address)
                : with_offset(section->name, address - section->address);
}

std::string AddressNames::literal(uint64_t address, uint64_t width, int depth) const {
  constexpr size_t kLongestShown = 48;
  const uint64_t size = width > 0 ? width : next_boundary(address) - address;
  // The linker lets one string end in another, so a string reaches to its zero. Fortran's have
  // none.
  const std::string_view bytes =
      image_.bytes_at(address).substr(0, image_.is_gfortran ? size : UINT64_MAX);
  const std::string_view text(bytes.begin(), std::ranges::find_if_not(bytes, is_in_text));
  const bool is_string = width == 0 && text.size() > 1 && !pointer_at(address, depth) &&
                         (text.size() == bytes.size() || bytes[text.size()] == '\0');
  if (!is_string) return content(address, size, depth);
  const std::string shown = replace_all(printable(text.substr(0, kLongestShown)), "\n", "\\n");
  return fmt::format("\"{}\"{}", shown, text.size() > kLongestShown ? "..." + digest_of(text) : "");
}

std::string AddressNames::content(uint64_t address, uint64_t size, int depth) const {
  constexpr size_t kMostBytesShown = 16;
  std::string bytes(image_.bytes_at(address).substr(0, size));
  std::string pointers;
  const uint64_t step = image_.kind == Image::Kind::kObject ? 1 : 4;
  for (uint64_t at = (step - address % step) % step; at < bytes.size(); at += step) {
    const auto target = pointer_at(address + at, depth);
    if (!target) continue;
    pointers += fmt::format(" {}:{}", at, *target);
    if (step > 1) bytes.replace(at, kPointer, std::min(kPointer, bytes.size() - at), '\0');
  }
  // Zeros at the end may only align the next literal.
  bytes.resize(bytes.find_last_not_of('\0') + 1);
  if (bytes.size() > kMostBytesShown || !pointers.empty())
    return "{data " + digest_of(bytes + pointers) + "}";
  return fmt::format("{{{:02x}}}",
                     fmt::join(std::vector<uint8_t>(bytes.begin(), bytes.end()), " "));
}
// NOLINTEND(misc-no-recursion)

}  // namespace assay::diff
