// What git knows, where there is git.
#pragma once

#include <filesystem>
#include <string>

namespace assay {

// Empty outside a repository.
std::string git_commit(const std::filesystem::path& folder);

// "Name <address>" from git, or else the login name.
std::string user_identity(const std::filesystem::path& folder);

}  // namespace assay
