#include "rules/project.h"

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "os/git.h"
#include "os/host.h"
#include "os/tree.h"

namespace assay {

std::optional<fs::path> find_project_root(fs::path folder) {
  for (;; folder = folder.parent_path()) {
    std::error_code ignored;
    if (fs::is_directory(folder / "rules", ignored) ||
        fs::is_directory(folder / "kernels", ignored)) {
      return folder;
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

Invocation invocation_for(const fs::path& root, const std::optional<std::string>& state) {
  return {find_project_root(starting_folder()) == root ? "" : root.string(),
          state ? find_state(state).string() : ""};
}

Project find_project(const std::optional<std::string>& state) {
  const auto root = find_project_root();
  if (!root) {
    fail("no rules/ or kernels/ in {} or above it; start a project with: assay init",
         fs::current_path().string());
  }
  return {*root, state ? find_state(state) : fs::weakly_canonical(*root / ".assay"),
          invocation_for(*root, state)};
}

fs::path find_state(const std::optional<std::string>& state) {
  return state ? fs::weakly_canonical(fs::absolute(*state)) : find_project(state).state;
}

void make_state_folder(const Project& project) {
  // A folder that already holds the user's files must not be hidden from their git.
  const bool is_ours = project.state.filename() == ".assay" || list_folder(project.state).empty();
  make_folders(project.state);
  const fs::path ignore = project.state / ".gitignore";
  if (is_ours && !fs::exists(ignore)) write_file(ignore, "*\n");
}

ProjectIdentity identity_of(const Project& project) {
  const fs::path folder = is_inside(project.state, project.root)
                              ? project.root.lexically_relative(project.state)
                              : project.root;
  return {printable(folder.string()), git_origin(project.root)};
}

fs::path path_of(const ProjectIdentity& project, const fs::path& state) {
  if (project.folder.empty()) return {};
  const fs::path path = (state / project.folder).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

bool is_same_project(const ProjectIdentity& one, const ProjectIdentity& other,
                     const fs::path& state) {
  const auto is_clone = [&](const ProjectIdentity& clone, const ProjectIdentity& original) {
    return !clone.origin.empty() && clone.origin == path_of(original, state);
  };
  if (is_clone(one, other) || is_clone(other, one)) return true;
  const bool same_folder = !one.folder.empty() && path_of(one, state) == path_of(other, state);
  // A state folder inside a project stays with it when its remote changes.
  if (one.origin.empty() || other.origin.empty() || fs::path(one.folder).is_relative())
    return same_folder || (!one.origin.empty() && one.origin == other.origin);
  return one.origin == other.origin;
}

}  // namespace assay
