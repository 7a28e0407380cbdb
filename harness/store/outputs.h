// Outputs on disk, in a run's folder or in a baseline.
#pragma once

#include <memory>
#include <string>

#include "model/capture.h"
#include "os/file.h"

namespace assay {

// The relative path of the output `name` in such a folder. The streams are "stdout" and "stderr".
// Files lie under files/, with their names escaped so that none can lead out of the folder, be
// hidden, or mean something to git: ".gitignore" becomes "files/%2egitignore".
fs::path stored_path_of(const std::string& name);

// Reads an output's raw bytes. Throws an Error if its size is no longer the recorded one.
std::unique_ptr<ByteSource> open_output(const OutputFile& file);

// Whether a line of one of the files holds the path.
bool is_mentioned(const std::string& path, const std::vector<OutputFile>& files);

}  // namespace assay
