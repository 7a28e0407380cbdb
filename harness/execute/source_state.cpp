#include "execute/source_state.h"

#include <algorithm>
#include <map>
#include <set>

#include "os/checksum.h"
#include "os/files.h"
#include "os/git.h"
#include "os/tree.h"
#include "os/tree_state.h"

namespace assay {
namespace {

class SourceState {
 public:
  explicit SourceState(const Project& project) : project_(project) {}

  void add(const fs::path& source, const std::set<fs::path>& linked) {
    const std::vector<fs::path> tops = working_trees_around(source);
    const Repository* const repository = tops.empty() ? nullptr : &repository_at(tops.front());
    if (repository && repository->folders.contains(source)) {
      checksum_.add_field(repository->commit);
      for (auto file = repository->changed.lower_bound(source);
           file != repository->changed.end() && is_inside(*file, source); ++file)
        add_file(*file, source);
      return;
    }
    std::vector<fs::path> left_out = own_folders();
    left_out.insert(left_out.end(), linked.begin(), linked.end());
    const TreeState state(source, {.leave_out = left_out});
    for (const TreeEntry& entry : state.entries()) {
      const fs::path file = source / entry.name;
      if (!entry.name.empty() && is_input(file)) add_file(file, source);
    }
  }

  std::string hex() const { return checksum_.hex(); }

 private:
  struct Repository {
    std::string commit;
    std::set<fs::path> folders;  // that hold a tracked file
    std::set<fs::path> changed;  // or new
  };

  std::vector<fs::path> own_folders() const {
    return {project_.state, project_.root / ".assay", project_.root / "baselines"};
  }

  bool is_input(const fs::path& untracked) const {
    return untracked.parent_path() != project_.root &&
           std::ranges::none_of(own_folders(),
                                [&](auto& own) { return is_inside(untracked, own); });
  }

  const Repository& repository_at(const fs::path& top) {
    const auto [entry, is_new] = repositories_.try_emplace(top);
    Repository& repository = entry->second;
    if (!is_new || (repository.commit = git_commit(top)).empty()) return repository;
    for (const std::string& file : tracked_files(top)) {
      for (fs::path folder = (top / file).parent_path();
           is_inside(folder, top) && repository.folders.insert(folder).second;)
        folder = folder.parent_path();
    }
    for (const std::string& file : files_changed_since({top, ".", repository.commit}))
      repository.changed.insert(top / file);
    for (const std::string& file : untracked_files(top)) {
      if (is_input(top / file)) repository.changed.insert(top / file);
    }
    return repository;
  }

  void add_file(const fs::path& file, const fs::path& source) {
    if (fs::is_directory(fs::symlink_status(file))) return;
    checksum_.add_field(file.lexically_relative(source).native());
    if (fs::is_regular_file(file)) checksum_.add_field(file_checksum(file));
  }

  const Project& project_;
  std::map<fs::path, Repository> repositories_;
  Checksum checksum_;
};

}  // namespace

std::string checksum_of_sources(const Plan& plan) {
  // By the names that the rules give them, since each machine may have them elsewhere.
  std::map<std::string, std::set<std::string>> links;
  for (const Benchmark& benchmark : plan.benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      const Source& source = mode.build.source;
      if (!mode.skip && !source.folder.empty())
        links[source.folder].insert(source.link.begin(), source.link.end());
    }
  }
  SourceState state(plan.project);
  for (const auto& [folder, names] : links) {
    const fs::path source = fs::canonical(plan.project.root / folder);
    std::set<fs::path> linked;
    for (const std::string& name : names) linked.insert(source / name);
    state.add(source, linked);
  }
  return state.hex();
}

}  // namespace assay
