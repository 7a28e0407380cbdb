// LineKind assay's own trouble from a side's failure.
#pragma once

#include <exception>
#include <string>

#include "model/capture.h"

namespace assay {

// A side that could not be built or run, through no fault of its own.
Capture blameless_capture(const std::string& variant, const std::exception& error);

// Makes it blameless if its log shows that the machine ran out of disk or descriptors.
Failure excused_by_log(Failure failure);

}  // namespace assay
