#include "kernel/judge/evaluation.h"

#include <fmt/format.h>

namespace assay::kernel {

std::string ratio_text(double ratio) {
  return ratio >= 10 && ratio < 1e6 ? fmt::format("{:.0f}", ratio) : fmt::format("{:.2g}", ratio);
}

std::string describe_error_ratio(double ratio) {
  return fmt::format("its error is {} times the reference's", ratio_text(ratio));
}

}  // namespace assay::kernel
