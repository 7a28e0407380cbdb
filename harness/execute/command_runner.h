// The seam between the logic of a run and real processes, so that tests can stand in for them.
#pragma once

#include <chrono>

#include "os/interrupt.h"
#include "os/meter.h"

namespace assay {

class CommandRunner {
 public:
  virtual ~CommandRunner() = default;

  // Both may be called from several threads.
  virtual Exit run(const Process& process) { return run_metered(process); }
  virtual void wait_until(std::chrono::steady_clock::time_point time) { sleep_until(time); }
};

}  // namespace assay
