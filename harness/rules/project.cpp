#include "rules/project.h"

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "os/git.h"
#include "os/tree.h"

namespace assay {

std::optional<fs::path> find_project_root() {
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    std::error_code ignored;
    if (fs::is_directory(folder / "rules", ignored) ||
        fs::is_directory(folder / "kernels", ignored)) {
      return folder;
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

Project find_project(const std::optional<std::string>& state) {
  const auto root = find_project_root();
  if (!root) {
    fail("no rules/ or kernels/ in {} or above it; start a project with: assay init",
         fs::current_path().string());
  }
  return {*root, state ? find_state(state) : fs::weakly_canonical(*root / ".assay")};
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
  const bool may_share = !project.root.empty() && project.state != project.root / ".assay";
  return {printable(folder.string()), may_share ? git_origin(project.root) : ""};
}

}  // namespace assay
