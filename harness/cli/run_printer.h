// Shows a run on the console as it goes.
#pragma once

#include <mutex>
#include <optional>

#include "cli/console.h"
#include "report/terminal/run_view.h"
#include "run/listener.h"

namespace assay {

class RunPrinter {
 public:
  explicit RunPrinter(Console& console) : console_(console) {}

  // Valid for as long as this printer is.
  RunListener listener();

  void finish(const Report& report);

 private:
  Console& console_;
  std::mutex mutex_;
  std::optional<RunView> view_;  // once the run has started
};

}  // namespace assay
