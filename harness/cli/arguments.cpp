#include "cli/arguments.h"

#include "base/error.h"
#include "os/host.h"

namespace assay {

size_t job_count(const std::optional<int>& given) {
  if (given.value_or(1) < 1) fail("-j must be 1 or more");
  return given ? static_cast<size_t>(*given) : core_count();
}

}  // namespace assay
