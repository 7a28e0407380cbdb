#include "report/terminal/timing.h"

#include <algorithm>

#include "report/kernel_table.h"
#include "report/terminal/layout.h"
#include "report/timing_text.h"

namespace assay {
namespace {

constexpr size_t kTerminalKernels = 10;

void add_kernel_table(std::string& text, const Timing& timing, const Palette& palette,
                      size_t indent) {
  const std::vector<KernelRow> rows = kernel_table(timing, kTerminalKernels);
  std::array<size_t, std::tuple_size_v<KernelRow>> widths = {};
  for (const KernelRow& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const KernelRow& row : rows) {
    std::string line;
    for (size_t i = 0; i + 1 < row.size(); ++i) line += padded(row[i], widths[i] + 2);
    line += row.back();
    add_line(text, indent, &row == &rows.front() ? palette.faint(line) : line);
  }
}

}  // namespace

void add_timing(std::string& text, const Result& result, const Palette& palette, size_t indent) {
  const Timing& timing = *result.timing;
  const bool headline_said = grade_of(result) == Grade::kPassed;
  const auto has_own_line = [&](const MetricTiming& metric) {
    return !is_on_usage_line(metric, timing);
  };
  const bool says_no_more = headline_said && timing.of == Timed::kRun &&
                            std::ranges::count_if(timing.metrics, has_own_line) == 1;
  for (const MetricTiming& metric : timing.metrics) {
    if (says_no_more || !has_own_line(metric)) continue;
    add_line(text, indent,
             describe_metric(metric, timing) + ": " +
                 paint_change(metric.estimate.change, describe_speedup(metric.estimate), palette));
  }
  if (const std::string usage = describe_usage(timing); !usage.empty())
    add_line(text, indent, palette.faint(usage));
  if (!timing.candidate_gpu.empty()) add_line(text, indent, palette.faint(describe_gpus(timing)));
  if (!timing.kernels.empty()) add_kernel_table(text, timing, palette, indent);
}

}  // namespace assay
