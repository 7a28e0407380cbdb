// This folder makes signatures, which model/signature.h defines. Start here, with those of what
// failed to build or to run. messages.h finds the line of a log that they quote, and replacement.h
// finds what was replaced in an output that drifted.
#pragma once

#include <string>
#include <string_view>

#include "base/secrets.h"
#include "model/capture.h"

namespace assay {

// What tells one result from another that failed in the same way.
struct Particulars {
  std::string benchmark;
  std::string variant;
  Secrets secrets;
};

// The message without those particulars, and without places in files, temporary paths and
// addresses. Symbols and headers stay.
std::string without_particulars(std::string_view message, const Particulars& particulars);

std::string signature_of(const Failure& failure, const Capture& capture,
                         const Particulars& particulars);

}  // namespace assay
