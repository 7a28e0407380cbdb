// The benchmarks' sources, in the working tree or at a revision, and copies of them. May be used
// from several threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "execute/revision.h"
#include "execute/shared_folder.h"
#include "model/build_spec.h"
#include "model/suite.h"
#include "rules/project.h"

namespace assay {

inline constexpr const char* kRevisionsFolder = "revisions";

class Sources {
 public:
  // `folders` are the real paths of all sources. Revisions are written below `scratch`.
  Sources(Project project, std::set<fs::path> folders, fs::path scratch)
      : project_(std::move(project)), folders_(std::move(folders)), scratch_(std::move(scratch)) {}

  // Null for the working tree, whose name is empty. Throws an Error if git cannot give it.
  const Revision* revision(const std::string& name);

  // What $ASSAY_PROJECT is at that revision.
  fs::path project_at(const std::string& name);

  // A key that is equal for the revisions at which `prepare` starts from the same files.
  std::string version_of(const BuildSpec& prepare, const Variant& preparer,
                         const std::string& name);

  // Where the source is at that revision. Throws an Error if the revision lacks it.
  fs::path folder_at(const Source& source, const std::string& name);

  // The paths that its `copy` chooses. Nothing if it is all copied.
  std::optional<std::vector<std::string>> chosen_paths(const Source& source,
                                                       const std::string& name);

  // The copy has the source's name, which a Makefile may take for that of the program.
  fs::path copy_folder_in(const fs::path& parent, const Source& source) const;

  void copy(const Source& source, const std::string& name, const fs::path& to);

  // The checksum of a fresh copy: of its files, and of where its links lead.
  std::string checksum(const Source& source, const fs::path& copy, const TreeState& state) const;

  // What the links in `folder` lead to, outside it and outside the `own` folders.
  SharedFolders linked_from(const fs::path& folder, const std::vector<TreeEntry>& entries,
                            const std::vector<fs::path>& own);

  // A folder that a command linked itself was not watched before, so the times of its files must
  // tell whether it was written to since the command's start.
  std::optional<Failure> written_through_new_link(const SharedFolders& before,
                                                  const SharedFolders& after, int64_t since) const;

 private:
  bool has_a_way_out(const fs::path& folder) const;
  TreeWatch watch_for(const fs::path& target) const;
  std::vector<std::string> matches(const fs::path& folder, const std::string& glob);

  Project project_;
  std::set<fs::path> folders_;
  fs::path scratch_;
  std::mutex mutex_;
  std::map<std::string, Revision> revisions_;
  std::map<std::pair<fs::path, std::string>, std::string> versions_;
  std::map<std::pair<fs::path, std::string>, std::vector<std::string>> matches_;
  std::map<fs::path, std::shared_ptr<SharedFolder>> linked_;
};

}  // namespace assay
