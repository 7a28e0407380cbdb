// Gives the pure folder `compare` the temporary files and the reader processes that it needs for
// HDF5, NetCDF and pipes.
#pragma once

#include <optional>
#include <string>

#include "compare/host.h"

namespace assay {

const FieldHost& field_host();

// For HDF5 or NetCDF: why it cannot be read here, with the package that would help.
std::optional<std::string> missing_library(Format format);

}  // namespace assay
