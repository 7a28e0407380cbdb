// What the GPU activity of a run means for that run.
#pragma once

#include "model/capture.h"
#include "model/gpu_activity.h"

namespace assay {

// Gives the capture its `gpu`, a warning or a failure.
void add_gpu_activity(Capture& capture, const GpuActivity& activity);

}  // namespace assay
