#pragma once

#include <string>

#include "os/file.h"

namespace assay {

// A checksum of the code and data of all ELF executables and libraries below `folder`; empty if
// there are none. Debug sections, build ids and the folder's own path do not count.
std::string executables_checksum(const fs::path& folder);

}  // namespace assay
