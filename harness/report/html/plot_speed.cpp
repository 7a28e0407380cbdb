#include <algorithm>

#include "report/html/markup.h"
#include "report/html/plots.h"
#include "report/html/svg.h"
#include "report/wording.h"

namespace assay {
namespace {

std::string plot_row(std::string_view label, const Svg& drawing, std::string_view value) {
  return fmt::format(R"(<div><span>{}</span>{}<span class="value">{}</span></div>)", label,
                     drawing.finish(), html_text(value));
}

Svg speedup_axis(const SpeedupScale& scale) {
  Svg axis(18, "");
  const double one = scale.position(1);
  axis.text({one, 13}, "middle", "1x");
  if (one > 0.4) axis.text({0, 13}, "start", "← " + describe_ratio(scale.low()));
  if (one < 0.7) axis.text({1, 13}, "end", format_speedup(scale.high()) + " →");
  return axis;
}

using KernelSide = std::optional<KernelUse> KernelTiming::*;

double kernel_share(const Timing& timing, const KernelTiming& kernel, KernelSide side) {
  double total = 0;
  for (const KernelTiming& other : timing.kernels)
    total += (other.*side).value_or(KernelUse()).seconds;
  return kernel.*side && total > 0 ? (kernel.*side)->seconds / total : 0;
}

}  // namespace

std::string plot_intervals(const std::vector<IntervalRow>& rows) {
  if (rows.empty()) return "";
  SpeedupScale scale;
  for (const IntervalRow& row : rows) {
    scale.include(row.estimate.low);
    scale.include(row.estimate.high);
  }
  std::string html = R"(<div class="plot-rows">)";
  for (const auto& [label, estimate] : rows) {
    const std::string_view change = name_of(estimate.change);
    Svg drawing(28, "");
    drawing.line({scale.position(1), 0}, {scale.position(1), 28}, "axis");
    drawing.line({scale.position(estimate.low), 14}, {scale.position(estimate.high), 14},
                 fmt::format("interval {}", change));
    drawing.dot({scale.position(estimate.speedup), 14}, change);
    html += plot_row(label, drawing, describe_speedup(estimate));
  }
  return html + plot_row("", speedup_axis(scale), "") + "</div>";
}

std::string plot_kernel_shares(const Timing& timing) {
  constexpr size_t kMostShares = 8;
  if (timing.kernels.empty()) return "";
  std::string html = R"(<div class="plot-rows">)";
  for (size_t i = 0; i < std::min(timing.kernels.size(), kMostShares); ++i) {
    const KernelTiming& kernel = timing.kernels[i];
    const double before = kernel_share(timing, kernel, &KernelTiming::reference);
    const double after = kernel_share(timing, kernel, &KernelTiming::candidate);
    Svg drawing(28, "");
    drawing.bar({0, 5}, {before, 7}, "hollow");
    drawing.bar({0, 15}, {after, 8}, "solid");
    html += plot_row(html_text(display_name(kernel.name)), drawing,
                     fmt::format("{:.1f}% -> {:.1f}%", before * 100, after * 100));
  }
  return html + "</div>";
}

}  // namespace assay
