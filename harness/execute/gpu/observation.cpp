#include "execute/gpu/observation.h"

#include "base/error.h"
#include "execute/gpu/launch_failure.h"
#include "execute/logs.h"

namespace assay {

void add_gpu_activity(Capture& capture, const GpuActivity& activity) {
  if (activity.failure) {
    capture.failure = {describe(*activity.failure), log_of(capture)};
  } else if (activity.unobserved) {
    capture.warnings.push_back(
        {WarningKind::kGpuUnobserved, fmt::format("what {} did on the GPU could not be seen: {}",
                                                  capture.variant, *activity.unobserved)});
  } else if (!activity.kernels.empty()) {
    capture.gpu = activity;
  } else if (!capture.failure) {
    capture.failure = {
        "launched no kernel, although it is a gpu variant: it fell back to the host, or its "
        "launches failed",
        log_of(capture)};
  }
}

}  // namespace assay
