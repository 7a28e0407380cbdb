#include "report/build_text.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "report/wording.h"

namespace assay {
namespace {

std::string format_growth(double ratio) {
  if (ratio == 1) return "unchanged";
  return ratio < 10 ? fmt::format("{:+.1f}%", (ratio - 1) * 100) : fmt::format("{:.3g}x", ratio);
}

std::string format_code_size(double bytes) {
  constexpr double kLargest = 1e18;
  return format_bytes(static_cast<uint64_t>(std::min(bytes, kLargest)));
}

// Whether a ratio of compile times, averaged over `builds`, is too far from 1 to be noise. On a
// busy machine, two equal builds can differ by a factor of 2. A mean varies less, but the sides'
// builds still share the cores unevenly.
bool is_beyond_noise(double ratio, size_t builds) {
  const double limit = std::max(std::pow(2.5, 1 / std::sqrt(static_cast<double>(builds))), 1.25);
  return ratio > limit || ratio < 1 / limit;
}

template <class Figure>
std::string describe_figure(const Result& result, Figure BuildFigures::*figure,
                            std::string (*format)(double)) {
  constexpr bool kIsExact = std::is_integral_v<Figure>;
  const auto value = [&](const std::optional<BuildFigures>& build) {
    return build ? static_cast<double>(*build.*figure) : 0;
  };
  const double before = value(result.reference_build), after = value(result.candidate_build);
  if (before > 0 && after > 0 && !kIsExact && !is_beyond_noise(after / before, 1))
    return fmt::format("{} -> {}", format(before), format(after));
  if (before > 0 && after > 0)
    return fmt::format("{} -> {} ({})", format(before), format(after),
                       format_growth(after / before));
  if (before > 0) return format(before) + (result.candidate ? " for the reference" : "");
  return after > 0 ? format(after) + " for the candidate" : "";
}

std::string describe_compile_time(const Result& result) {
  return describe_figure(result, &BuildFigures::seconds, format_seconds);
}

std::string describe_code_size(const Result& result) {
  return describe_figure(result, &BuildFigures::code_bytes, format_code_size);
}

}  // namespace

std::string describe_builds(const BuildSummary& summary) {
  const MeanRatio &time = summary.compile_time, &size = summary.code_size;
  std::vector<std::string> parts;
  const bool time_moved = time.geomean && is_beyond_noise(*time.geomean, time.counted);
  if (time_moved) parts.push_back("compile time " + format_growth(*time.geomean));
  if (size.geomean) parts.push_back("code size " + format_growth(*size.geomean));
  if (parts.empty())
    return time.geomean ? "no clear change in compile time" : "no build was measured";
  const bool uneven = parts.size() > 1 && time.counted != size.counted;
  return fmt::format("{} (geometric mean{} over {})", join(parts, ", "),
                     parts.size() > 1 ? "s" : "",
                     uneven ? fmt::format("{} and {} builds", time.counted, size.counted)
                            : count_of(time_moved ? time.counted : size.counted, "build"));
}

std::string describe_build(const Result& result) {
  const std::string time = describe_compile_time(result), size = describe_code_size(result);
  std::vector<std::string> parts;
  if (!time.empty()) parts.push_back("compile time " + time);
  if (!size.empty()) parts.push_back("code size " + size);
  return join(parts, ", ");
}

std::vector<std::vector<std::string>> build_table(const Report& report, const BuildSummary& summary,
                                                  size_t most) {
  std::vector<size_t> order = summary.results;
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) {
    const auto before = static_cast<double>(report.results[i].reference_build->code_bytes);
    const auto after = static_cast<double>(report.results[i].candidate_build->code_bytes);
    return before > 0 && after > 0 ? std::abs(std::log(after / before)) : 0;
  });
  order.resize(std::min(order.size(), most));
  std::vector<std::vector<std::string>> rows = {{"build of", "compile time", "code size"}};
  for (const size_t i : order) {
    const Result& result = report.results[i];
    rows.push_back(
        {title_of(result, false), describe_compile_time(result), describe_code_size(result)});
  }
  return rows;
}

}  // namespace assay
