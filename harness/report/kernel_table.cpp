#include "report/kernel_table.h"

#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kLongestKernelName = 100;

template <class Describe>
std::string on_both_sides(const KernelTiming& kernel, Describe describe) {
  const std::string before = kernel.reference ? describe(*kernel.reference) : "";
  const std::string after = kernel.candidate ? describe(*kernel.candidate) : "";
  if (before.empty() || after.empty()) return before + after;
  return before == after ? before : before + " -> " + after;
}

std::string kernel_outcome(const KernelTiming& kernel) {
  if (kernel.estimate) return describe_speedup(*kernel.estimate);
  if (kernel.reference && kernel.candidate) return "not in every run";
  return kernel.reference ? "only in the reference" : "only in the candidate";
}

std::string describe_sass(const KernelTiming& kernel) {
  if (!kernel.sass_changed) return "-";
  return *kernel.sass_changed ? "changed" : "same";
}

KernelRow kernel_row(const KernelTiming& kernel) {
  return {display_name(kernel.name, kLongestKernelName),
          on_both_sides(kernel, [](const KernelUse& use) { return std::to_string(use.launches); }),
          on_both_sides(kernel, [](const KernelUse& use) { return format_seconds(use.seconds); }),
          on_both_sides(kernel, [](const KernelUse& use) { return std::to_string(use.registers); }),
          on_both_sides(kernel, [](const KernelUse& use) { return format_bytes(use.local_bytes); }),
          describe_sass(kernel),
          kernel_outcome(kernel)};
}

}  // namespace

std::vector<KernelRow> kernel_table(const Timing& timing, size_t most) {
  std::vector<KernelRow> rows = {
      {"kernel", "launches", "time", "registers", "local", "SASS", "speedup"}};
  size_t shown = 0;
  for (const KernelTiming& kernel : timing.kernels) {
    const bool slower = kernel.estimate && kernel.estimate->change == Change::kSlower;
    if (shown >= (slower ? 2 * most : most)) continue;
    rows.push_back(kernel_row(kernel));
    ++shown;
  }
  if (shown < timing.kernels.size()) {
    rows.push_back({fmt::format("and {} more, in the JSON", timing.kernels.size() - shown)});
  }
  return rows;
}

}  // namespace assay
