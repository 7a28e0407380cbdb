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

  // A command for the user to type, with the flags that it needs to find this project.
  std::string command(std::string_view arguments) const { return invocation.command(arguments); }
};

std::optional<std::filesystem::path> find_project_root(
    std::filesystem::path folder = std::filesystem::current_path());

// How to spell commands that will be typed in the folder where this assay was started. `root` is
// empty if it is not known, and `state` is the value of --state.
Invocation invocation_for(const std::filesystem::path& root,
                          const std::optional<std::string>& state);

// Finds the project of the current folder, and writes nothing. Throws an Error that points to
// `assay init` if there is none.
Project find_project(const std::optional<std::string>& state);

// The state folder. With --state, no project is needed.
std::filesystem::path find_state(const std::optional<std::string>& state);

// Makes the state folder, with its own .gitignore.
void make_state_folder(const Project& project);

// Receives the text for the progress line.
using Progress = std::function<void(const std::string&)>;

// What tells projects apart that share a state folder.
struct ProjectIdentity {
  // The project's path. If the state folder is inside the project, the path is relative to it, so
  // that both can move together.
  std::string folder;
  std::string origin;  // where it was cloned from; see git_origin()
};

// Two clones of one repository are the same project. Clones of two repositories are not, even if
// they had the same path.
bool is_same_project(const ProjectIdentity& one, const ProjectIdentity& other,
                     const std::filesystem::path& state);

// The project's whole path. Empty if its folder is not known.
std::filesystem::path path_of(const ProjectIdentity& project, const std::filesystem::path& state);

ProjectIdentity identity_of(const Project& project);

}  // namespace assay
