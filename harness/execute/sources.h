// The benchmarks' sources, in the working tree or at a revision, and copies of them. May be used
// from several threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "execute/shared_folder.h"
#include "model/build_spec.h"
#include "rules/project.h"

namespace assay {

class Sources {
 public:
  // Revisions are written below `scratch`.
  Sources(Project project, fs::path scratch)
      : project_(std::move(project)), scratch_(std::move(scratch)) {}

  // The copy has the source's name, which a Makefile may take for that of the program.
  fs::path copy_folder_in(const fs::path& parent, const Source& source) const;

  // Returns the folder that was copied. Throws an Error if the revision lacks it.
  fs::path copy(const Source& source, const std::string& revision, const fs::path& to);

  // Of a fresh copy: its files, and where its links lead.
  std::string checksum(const Source& source, const fs::path& copy, const TreeState& state) const;

  // What the links in `folder` lead to, outside it and outside `inputs`.
  SharedFolders linked_from(const fs::path& folder, const TreeState& state, const fs::path& inputs);

  // A folder that a command linked itself was not watched before, so the times of its files must
  // tell whether it was written to since the command's start.
  std::optional<Failure> written_through_new_link(const SharedFolders& before,
                                                  const SharedFolders& after, int64_t since) const;

 private:
  TreeWatch watch_for(const fs::path& target) const;
  fs::path folder_at(const fs::path& folder, const std::string& revision);
  std::vector<std::string> matches(const fs::path& folder, const std::string& glob);

  Project project_;
  fs::path scratch_;
  std::mutex mutex_;
  std::map<std::pair<fs::path, std::string>, fs::path> revisions_;
  std::map<std::pair<fs::path, std::string>, std::vector<std::string>> matches_;
  std::map<fs::path, std::shared_ptr<SharedFolder>> linked_;
};

}  // namespace assay
