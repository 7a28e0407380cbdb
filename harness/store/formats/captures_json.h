// A run folder's captures.json. Its paths are relative to that folder, so the state can be moved.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/capture.h"

namespace assay {

std::string captures_json(const std::vector<ModeCaptures>& modes,
                          const std::filesystem::path& folder);

// Throws an Error that names `file`.
std::vector<ModeCaptures> parse_captures(std::string_view bytes, const std::filesystem::path& file);

}  // namespace assay
