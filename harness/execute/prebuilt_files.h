// The compiled files that came with a source. They count as older than all else, but make still
// takes one whose rule names no sources, as `lib/libk.a: ; $(MAKE) -C lib` does.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "execute/build.h"
#include "model/warning.h"
#include "os/tree_state.h"

namespace assay {

class PrebuiltFiles {
 public:
  // Takes a fresh copy, right before it is built.
  PrebuiltFiles(fs::path copy, const TreeState& state);

  // The doubt `unused-toolchain`, if the build has read such a file and not made it anew, although
  // all its sources are in the copy. A file whose sources are not there is a vendor's, and is fine.
  std::optional<Warning> doubt() const;

 private:
  fs::path copy_;
  std::vector<std::string> files_;
  std::set<std::string> source_names_;  // without their folders
};

// The doubt `unused-toolchain`, if one build left a program as it came with the source, while the
// other made it anew. A build may go on after a failed compile, as a loop over folders does.
std::optional<Warning> doubt_about_old_programs(const Build& one, const Build& other);

}  // namespace assay
