// The files and processes that reading HDF5, NetCDF and pipes takes.
#pragma once

#include <optional>
#include <string>

#include "compare/host.h"

namespace assay {

const FieldHost& field_host();

// For HDF5 or NetCDF: why it cannot be read here, with the package that would help.
std::optional<std::string> missing_library(Format format);

}  // namespace assay
