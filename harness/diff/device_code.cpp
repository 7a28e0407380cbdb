#include "diff/device_code.h"

#include <fmt/format.h>

#include "base/text.h"
#include "diff/tool.h"
#include "os/checksum.h"
#include "os/fatbin.h"
#include "os/files.h"
#include "os/host.h"

namespace assay::diff {
namespace {

std::string fingerprint_of(const Image& cubin, const ImageSection& section) {
  std::string text = fmt::format("{} {}", section.size, checksum_of(section.bytes));
  for (auto each = cubin.relocations.lower_bound(section.address);
       each != cubin.relocations.end() && each->first < section.end(); ++each)
    text += fmt::format(" {}:{}+{}", each->first - section.address, demangled(each->second.symbol),
                        each->second.addend);
  return text + "\n";
}

// A kernel has the section .text.NAME, and others such as .nv.constant2.NAME for its literals.
void add_cubin(const std::shared_ptr<const std::string>& bytes, Listing& listing) {
  constexpr std::string_view kText = ".text.";
  const Image cubin = read_image(*bytes);
  std::map<std::string, Function> kernels;
  for (const ImageSection& section : cubin.sections) {
    if (!section.name.starts_with(kText)) continue;
    const std::string symbol = section.name.substr(kText.size());
    kernels[symbol] = {fmt::format("{} [sm_{}]", demangled(symbol), cubin.gpu_architecture),
                       section.size, "", bytes, symbol};
  }
  for (const ImageSection& section : cubin.sections) {
    const size_t dot = section.name.find('.', section.name.starts_with(".nv.") ? 4 : 1);
    if (const auto kernel = kernels.find(section.name.substr(dot + 1)); kernel != kernels.end()) {
      kernel->second.text += fingerprint_of(cubin, section);
    } else {
      listing.data.insert(section.name + " " + fingerprint_of(cubin, section));
    }
  }
  for (auto& [symbol, kernel] : kernels) {
    // Each source that uses a template has its own copy.
    std::string key = kernel.name;
    while (listing.functions.contains(key)) key += "'";
    listing.functions[key] = std::move(kernel);
  }
}

// From the two lines " Function NAME:" and "  REG:32 STACK:0 SHARED:0 LOCAL:0 CONSTANT[0]:360 …".
std::string resources_of(const std::string& symbol, std::string_view usage) {
  const size_t at = usage.find("Function " + symbol + ":");
  const auto lines = split_lines(usage.substr(std::min(at, usage.size())));
  return lines.size() < 2 ? "" : std::string(trim(lines[1].substr(0, lines[1].find(" CONSTANT"))));
}

}  // namespace

void add_device_code(const Image& host, Listing& listing) {
  constexpr const char* kUnread = "(device code without SASS)";
  for (const ImageSection& section : host.sections) {
    if (!section.is_fatbin()) continue;
    const std::string others = for_each_cubin(section.bytes, [&](std::string cubin) {
      add_cubin(std::make_shared<const std::string>(std::move(cubin)), listing);
    });
    if (!others.empty())
      listing.functions[kUnread] = {kUnread, others.size(), "  " + checksum_of(others) + "\n"};
  }
}

std::optional<std::string> sass_of(const Function& kernel) {
  if (!find_program("cuobjdump", caller_environment())) return std::nullopt;
  const TemporaryFolder scratch;
  const fs::path file = scratch.path() / "kernel.cubin";
  write_file(file, *kernel.cubin);
  const std::string dump = output_of_tool({"cuobjdump", "-sass", "-fun", kernel.symbol, file});
  std::string text;
  size_t stores = 0;
  size_t loads = 0;
  // "/*0010*/ @P0 STL [R1], R2 ; /* 0x0000000201007387 */"
  for (const std::string_view line : split_lines(dump)) {
    const size_t start = line.find("*/");
    const size_t end = line.find(';');
    if (start == line.npos || end == line.npos || end < start) continue;
    const std::string instruction = " " + std::string(trim(Span{start + 2, end}.of(line)));
    if (instruction != " NOP") text += " " + instruction + "\n";
    stores += contains(instruction, " STL") ? 1 : 0;
    loads += contains(instruction, " LDL") ? 1 : 0;
  }
  return fmt::format("{}\nspills and other local memory: {}, {}\n{}",
                     resources_of(kernel.symbol, output_of_tool({"cuobjdump", "-res-usage", file})),
                     count_of(stores, "store"), count_of(loads, "load"), text);
}

}  // namespace assay::diff
