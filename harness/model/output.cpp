#include "model/output.h"

namespace assay {

bool OutputRule::declares(const std::string& name) const {
  if (!as.empty()) return name == as;
  return is_stream(file) || is_stream(name) ? name == file : path_matches(file, name);
}

}  // namespace assay
