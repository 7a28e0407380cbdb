// Outputs on disk, in a run's folder or in a baseline.
#pragma once

#include <memory>
#include <string>

#include "model/capture.h"
#include "os/file.h"

namespace assay {

// Where the output `name` lies in such a folder. The streams are "stdout" and "stderr"; files are
// under files/, spelt so that none can climb out, hide, or mean something to git.
fs::path stored_path_of(const std::string& name);

// Its raw bytes. Throws an Error if it is no longer as it was recorded.
std::unique_ptr<ByteSource> open_output(const OutputFile& file);

// Whether a line of one of the files holds the path.
bool is_mentioned(const std::string& path, const std::vector<OutputFile>& files);

}  // namespace assay
