#include <algorithm>
#include <cmath>

#include "report/html/plots.h"
#include "report/html/svg.h"

namespace assay {
namespace {

constexpr double kErrorTop = 20;
constexpr double kErrorBase = 100;
constexpr int kErrorHeight = 120;

// The bar at `slot` of `slots`. Even the least is tall enough to see.
void draw_column(Svg& drawing, size_t slot, size_t slots, double fraction, std::string_view tip) {
  const double height = std::max(3.0, fraction * (kErrorBase - kErrorTop));
  const double width = 1.0 / static_cast<double>(slots);
  const double filled = std::min(0.8 * width, 0.08);
  drawing.bar({(static_cast<double>(slot) + 0.5) * width - filled / 2, kErrorBase - height},
              {filled, height}, "solid", tip);
}

Svg error_frame(std::string_view label, std::string_view top) {
  Svg drawing(kErrorHeight, label);
  drawing.text({0, kErrorTop - 6}, "start", top);
  drawing.line({0, kErrorTop}, {1, kErrorTop}, "grid");
  drawing.line({0, kErrorBase}, {1, kErrorBase}, "axis");
  return drawing;
}

std::string decade_name(size_t index) {
  const int decade = ErrorProfile::kLowestDecade + static_cast<int>(index);
  return decade == 0 ? "1" : fmt::format("1e{}", decade);
}

std::string decade_range(size_t index) {
  if (index == 0) return "below " + decade_name(1);
  if (index + 1 == ErrorProfile::kDecades) return decade_name(index) + " or more";
  return decade_name(index) + " to " + decade_name(index + 1);
}

}  // namespace

std::string plot_error_places(const ErrorProfile& profile, std::string_view unit) {
  const auto exponent = [](double error) { return std::clamp(std::log10(error), -20.0, 20.0); };
  const uint64_t width = profile.bucket_width;
  size_t slots = std::min<uint64_t>((profile.length + width - 1) / width, ErrorProfile::kBuckets);
  double least = HUGE_VAL, most = 0;
  for (size_t i = 0; i < ErrorProfile::kBuckets; ++i) {
    if (!(profile.worst[i] > 0)) continue;
    slots = std::max(slots, i + 1);
    least = std::min(least, profile.worst[i]);
    most = std::max(most, profile.worst[i]);
  }
  if (most == 0) return "";
  const double floor = exponent(least) - 1;
  Svg drawing = error_frame(fmt::format("The worst relative error, {:.2g}, along the output", most),
                            fmt::format("{:.2g} (log scale)", most));
  for (size_t i = 0; i < slots; ++i) {
    const double error = profile.worst[i];
    if (!(error > 0)) continue;
    draw_column(drawing, i, slots, (exponent(error) - floor) / (exponent(most) - floor),
                fmt::format("{:.2g} after {}", error, count_of(i * width, unit)));
  }
  drawing.text({0, kErrorBase + 15}, "start", "start");
  drawing.text({1, kErrorBase + 15}, "end",
               count_of(profile.length > 0 ? profile.length : slots * width, unit));
  return drawing.finish();
}

std::string plot_error_sizes(const ErrorProfile& profile) {
  if (profile.empty()) return "";
  const uint64_t most = std::ranges::max(profile.decades);
  Svg drawing = error_frame("How many numbers have each size of relative error",
                            count_of(most, "number") + " (log scale)");
  for (size_t i = 0; i < ErrorProfile::kDecades; ++i) {
    if (const uint64_t count = profile.decades[i]; count > 0) {
      draw_column(drawing, i, ErrorProfile::kDecades, std::log1p(count) / std::log1p(most),
                  count_of(count, "number") + ": " + decade_range(i));
    }
    if (i % 4 == 1) {
      drawing.text({static_cast<double>(i) / ErrorProfile::kDecades, kErrorBase + 15}, "middle",
                   decade_name(i));
    }
  }
  return drawing.finish();
}

}  // namespace assay
