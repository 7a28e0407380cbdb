// Shows a run on the console as it goes.
#pragma once

#include "cli/console.h"
#include "report/terminal/terminal.h"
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
  Columns columns_;
};

}  // namespace assay
