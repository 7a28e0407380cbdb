// A user's project: the nearest folder, upwards, that has rules/ or kernels/.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "model/invocation.h"

namespace assay {

struct Project {
  std::filesystem::path root;
  std::filesystem::path state;  // builds, runs and history; .assay unless --state says otherwise
  Invocation invocation;        // for the terminal

  std::string command(std::string_view arguments) const { return invocation.command(arguments); }
};

std::optional<std::filesystem::path> find_project_root(
    std::filesystem::path folder = std::filesystem::current_path());

// For commands that are typed where this assay was started. `root` is empty if it is not known.
Invocation invocation_for(const std::filesystem::path& root,
                          const std::optional<std::string>& state);

// Throws an Error that points to `assay init` if there is none. Writes nothing.
Project find_project(const std::optional<std::string>& state);

// With --state, no project is needed.
std::filesystem::path find_state(const std::optional<std::string>& state);

// Makes the state folder, with its own .gitignore.
void make_state_folder(const Project& project);

// Told what is going on, for the progress line.
using Progress = std::function<void(const std::string&)>;

// What tells projects apart that share a state folder.
struct ProjectIdentity {
  // The way there from a state folder inside it, so that both can move together, or else its path.
  std::string folder;
  std::string origin;  // its git_origin()
};

// Clones of one repository are one project. Clones of two are not, even if they had the same path.
bool is_same_project(const ProjectIdentity& one, const ProjectIdentity& other,
                     const std::filesystem::path& state);

// Empty if the folder is not known.
std::filesystem::path path_of(const ProjectIdentity& project, const std::filesystem::path& state);

ProjectIdentity identity_of(const Project& project);

}  // namespace assay
