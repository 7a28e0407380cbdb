// What a command used, with all the processes that it started.
#pragma once

namespace assay {

// Counting instructions may slow a command, so its other figures are then worthless.
enum class Metering { kNone, kUsage, kInstructions };

// A figure is 0 if it is not known.
struct Usage {
  double cpu_seconds = 0;
  double memory_bytes = 0;  // the peak of its largest process
  double instructions = 0;  // in user space
};

}  // namespace assay
