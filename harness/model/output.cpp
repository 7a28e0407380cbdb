#include "model/output.h"

#include <algorithm>

namespace assay {

bool OutputRule::declares(const std::string& name) const {
  if (!as.empty()) return name == as;
  return is_captured(file) || is_captured(name) ? name == file : path_matches(file, name);
}

bool has_from_gpu(const std::vector<OutputRule>& outputs) {
  return std::ranges::count(outputs, kFromGpu, &OutputRule::file) > 0;
}

}  // namespace assay
