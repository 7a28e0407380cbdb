// This folder observes a program on the GPU. Start here, with what the GPU activity of a run means
// for that run. activity_log.h loads the injector and reads what it saw, copies.h makes the output
// `from-gpu`, and launch_failure.h explains a kernel that failed.
#pragma once

#include "model/capture.h"
#include "model/gpu_activity.h"

namespace assay {

// Gives the capture its `gpu`, a warning or a failure.
void add_gpu_activity(Capture& capture, const GpuActivity& activity);

}  // namespace assay
