// The files and processes that reading HDF5, NetCDF and pipes takes.
#pragma once

#include <optional>
#include <string>

#include "compare/host.h"
#include "os/file.h"

namespace assay {

// A file that a reader program can open where it lies. Any other source is copied for it.
class LocatedFile : public FileSource {
 public:
  explicit LocatedFile(const fs::path& path) : FileSource(path), location_(path) {}

  const fs::path& location() const { return location_; }

 private:
  fs::path location_;
};

const FieldHost& field_host();

// For HDF5 or NetCDF: why it cannot be read here, with the package that would help.
std::optional<std::string> missing_library(Format format);

}  // namespace assay
