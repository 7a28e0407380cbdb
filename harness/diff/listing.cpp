#include "diff/listing.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/little_endian.h"
#include "diff/address_names.h"

namespace assay::diff {
namespace {

constexpr const char* kNameless = "(code without a symbol)";

struct AddressRange {
  uint64_t begin = 0;
  uint64_t end = 0;
};

// Where a function lies. GCC moves its cold blocks away, under a symbol of their own.
struct Body {
  std::string name;
  std::vector<AddressRange> parts;

  // Whether a jump to the address stays in the function. A jump to the start is a call. An entry of
  // a jump table that is never taken may lead to the very end, which `may_be_end` allows.
  bool has_label_at(uint64_t address, bool may_be_end) const {
    return address != parts.front().begin &&
           std::ranges::any_of(parts, [&](const AddressRange& part) {
             return address >= part.begin && address < part.end + (may_be_end ? 1 : 0);
           });
  }
};

class Lister {
 public:
  Lister(const Image& image, const Disassembly& code, const std::set<std::string>& ambiguous)
      : image_(image), code_(code), names_(image, code, ambiguous) {}

  Listing list() {
    Listing listing;
    for (const auto& [key, body] : bodies()) {
      Function& function = listing.functions[key] = {body.name, 0, text_of(body)};
      for (const AddressRange& part : body.parts) function.bytes += part.end - part.begin;
    }
    listing.data = data();
    for (const auto& symbol : names_.symbols()) {
      if (symbol.is_function) listing.layout += fmt::format("{} {}\n", symbol.key, symbol.size);
    }
    for (const ImageSection& section : image_.sections) {
      if (section.name.starts_with(".gcc_except_table"))
        listing.handlers += names_.content_of(section.address, section.size);
    }
    return listing;
  }

 private:
  // Calls `take` for each stretch of the section that no symbol covers.
  template <class Take>
  void for_each_gap(const ImageSection& section, const Take& take) const {
    const auto& symbols = names_.symbols();
    uint64_t at = section.address;
    for (auto symbol = std::ranges::lower_bound(symbols, at, {}, &Symbol::address);
         symbol != symbols.end() && symbol->address < section.end(); ++symbol) {
      if (symbol->address > at) take(AddressRange{at, symbol->address});
      at = symbol->end();
    }
    if (at < section.end()) take(AddressRange{at, section.end()});
  }

  bool is_filler(const AddressRange& gap) const {
    const std::string_view bytes = image_.bytes_at(gap.begin).substr(0, gap.end - gap.begin);
    const auto first = code_.instructions.begin();
    return bytes.find_first_not_of(std::string_view("\0\xcc", 2)) == bytes.npos ||
           std::all_of(
               first + static_cast<ptrdiff_t>(code_.instruction_at(gap.begin)),
               first + static_cast<ptrdiff_t>(code_.instruction_at(gap.end)),
               [](const Instruction& one) { return one.is_padding() || one.text == "int3"; });
  }

  std::map<std::string, Body> bodies() const {
    std::map<std::string, Body> bodies;
    std::map<std::pair<std::string, std::string>, std::string> keys;  // by name and file
    for (const bool cold : {false, true}) {
      for (const auto& symbol : names_.symbols()) {
        const size_t ending = symbol.name.rfind(".cold");
        if (!symbol.is_function || symbol.is_start_up() || cold != (ending != std::string::npos) ||
            image_.section_before(symbol.address)->is_plt())
          continue;
        auto hot = keys.find({symbol.name.substr(0, ending), symbol.file});
        if (hot == keys.end()) hot = keys.find({symbol.name.substr(0, ending), ""});
        Body& body = bodies[cold && hot != keys.end() ? hot->second : symbol.key];
        if (body.parts.empty()) {
          body.name =
              demangled(symbol.name) +
              readable(symbol.key.substr(std::min(symbol.key.find(' '), symbol.key.size())));
        }
        body.parts.push_back({symbol.address, symbol.end()});
        keys[{symbol.name, symbol.file}] = symbol.key;
      }
    }
    for (const ImageSection& section : image_.sections) {
      if (!section.is_code() || section.is_plt()) continue;
      for_each_gap(section, [&](const AddressRange& gap) {
        if (is_filler(gap)) return;
        bodies[kNameless].name = kNameless;
        bodies[kNameless].parts.push_back(gap);
      });
    }
    return bodies;
  }

  // The places in the function that the table at `start` leads to. None if it is no jump table.
  std::vector<uint64_t> jump_table(uint64_t start, const Body& body) {
    const ImageSection* const section = image_.section_before(start);
    if (!section || !section->is_data() || !section->is_constant()) return {};
    const uint64_t end = names_.next_boundary(start);
    for (const uint64_t step : {uint64_t{4}, uint64_t{8}}) {
      std::vector<uint64_t> targets;
      for (uint64_t at = start; at + step <= end; at += step) {
        const uint64_t target = table_entry(start, at, step);
        if (!body.has_label_at(target, true)) break;
        targets.push_back(target);
      }
      if (targets.size() < 2) continue;
      table_ends_[start] = start + step * targets.size();
      return targets;
    }
    return {};
  }

  // An entry of 4 bytes is a distance from the table's start, and one of 8 an address.
  uint64_t table_entry(uint64_t start, uint64_t at, uint64_t step) const {
    if (const auto found = image_.relocations.find(at); found != image_.relocations.end()) {
      const Relocation& relocation = found->second;
      return relocation.base.value_or(0) + static_cast<uint64_t>(relocation.addend) -
             (image_.is_relative(relocation) ? at - start : 0);
    }
    const std::string_view bytes = image_.bytes_at(at);
    if (bytes.size() < step) return 0;
    if (step == 4) return start + static_cast<uint64_t>(int64_t{load_as<int32_t>(bytes.data())});
    return image_.kind == Image::Kind::kFixedAddresses ? load_as<uint64_t>(bytes.data()) : 0;
  }

  // Padding depends on where the function lies, so a label belongs to what follows it.
  size_t labelled_by(uint64_t address) const {
    size_t index = code_.instruction_at(address);
    while (index < code_.instructions.size() && code_.instructions[index].is_padding()) ++index;
    return index;
  }

  std::string text_of(const Body& body) {
    std::map<uint64_t, std::vector<uint64_t>> targets;  // of each address that leads into it
    std::map<size_t, size_t> labels;                    // by their instructions
    const auto each_part = [&](const auto& take) {
      for (const AddressRange& part : body.parts)
        take(code_.instruction_at(part.begin), code_.instruction_at(part.end));
    };
    each_part([&](size_t first, size_t end) {
      for (const AddressUse& use : code_.uses_in(first, end)) {
        if (!use.address || targets.contains(*use.address)) continue;
        const uint64_t address = *use.address;
        targets[address] =
            body.has_label_at(address, false) ? std::vector{address} : jump_table(address, body);
        for (const uint64_t target : targets[address])
          labels.emplace(labelled_by(target), labels.size() + 1);
      }
    });
    const auto name_of = [&](const AddressUse& use) {
      if (!use.address) return use.symbol;
      std::string text;
      for (const uint64_t target : targets.at(*use.address))
        text += fmt::format("{}.L{}", text.empty() ? "" : "|", labels.at(labelled_by(target)));
      return (text.empty() ? names_.name_of(*use.address, use.width) : text) + use.symbol;
    };
    std::string text;
    each_part([&](size_t first, size_t end) {
      std::span<const AddressUse> uses = code_.uses_in(first, end);
      for (size_t i = first; i < end; ++i) {
        const Instruction& instruction = code_.instructions[i];
        size_t copied = 0;
        if (const auto label = labels.find(i); label != labels.end())
          text += fmt::format(".L{}:\n", label->second);
        const size_t start = text.size();
        text += "  ";
        for (; !uses.empty() && uses[0].instruction == i; uses = uses.subspan(1)) {
          const Span operand = uses[0].operand;
          text += instruction.text.substr(copied, operand.begin - copied);
          const std::string_view replaced = operand.of(instruction.text);
          text += (replaced.empty() || replaced[0] == ',' ? ", " : "") + name_of(uses[0]);
          copied = operand.end;
        }
        text.append(instruction.text.substr(copied)).append(undecoded_bytes(i)).append("\n");
        if (instruction.is_padding()) text.resize(start);
      }
    });
    return text;
  }

  // An objdump that is older than the processor shows "(bad)" for any instruction that it lacks.
  std::string undecoded_bytes(size_t index) const {
    constexpr uint64_t kLongestInstruction = 15;
    const Instruction& instruction = code_.instructions[index];
    if (!contains(instruction.text, "(bad)") && !contains(instruction.text, "{bad}")) return "";
    const bool is_last = index + 1 == code_.instructions.size();
    const uint64_t size =
        is_last ? UINT64_MAX : code_.instructions[index + 1].address - instruction.address;
    return " " + names_.content_of(instruction.address, std::min(size, kLongestInstruction));
  }

  std::set<std::string> data() const {
    std::set<std::string> items;
    for (const auto& symbol : names_.symbols()) {
      if (!image_.section_before(symbol.address)->is_data()) continue;
      items.insert(fmt::format("{} {} {}", symbol.key, symbol.size,
                               names_.content_of(symbol.address, symbol.size)));
    }
    for (const ImageSection& section : image_.sections) {
      if (!section.is_data() || section.bytes.empty()) continue;
      for_each_gap(section, [&](const AddressRange& gap) {
        for (uint64_t at = gap.begin; at < gap.end;) {
          const auto table = table_ends_.find(at);
          const uint64_t start = table == table_ends_.end() ? at : table->second;
          at = std::min(names_.next_boundary(at), gap.end);
          std::string content = names_.content_of(start, at - std::min(start, at));
          if (content != "{}") items.insert(std::move(content));
        }
      });
    }
    return items;
  }

  const Image& image_;
  const Disassembly& code_;
  AddressNames names_;
  std::map<uint64_t, uint64_t> table_ends_;  // of jump tables, which belong to their functions
};

}  // namespace

Listing list_host_code(const Image& image, const Disassembly& code,
                       const std::set<std::string>& ambiguous) {
  return Lister(image, code, ambiguous).list();
}

std::string readable(std::string_view line) {
  std::string text;
  for (size_t at = line.find("_Z"); at != line.npos; at = line.find("_Z")) {
    const std::string_view rest = line.substr(at);
    const std::string symbol(rest.begin(), std::ranges::find_if_not(rest, is_name_character));
    text.append(line.substr(0, at)).append(demangled(symbol));
    line = rest.substr(symbol.size());
  }
  return text.append(line);
}

}  // namespace assay::diff
