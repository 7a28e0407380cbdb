// The compiled files that came with a source. They count as older than all else, but make still
// takes one whose rule names no sources, as `lib/libk.a: ; $(MAKE) -C lib` does. Only building
// without such a file tells whether it is a leftover, or a library that has no source here.
#pragma once

#include <functional>
#include <vector>

#include "os/tree_state.h"

namespace assay {

class Leftovers {
 public:
  // Of a fresh copy, right before it is built.
  Leftovers(fs::path copy, const TreeState& state);

  // Those that the build has read and not made anew, relative to the copy.
  std::vector<fs::path> reused() const;

 private:
  fs::path copy_;
  std::vector<fs::path> files_;
};

// Sets the built `copy` aside, and has `copy_again` and `build` make it once more without the
// `reused` files. If that fails, the first build is put back. Otherwise only the files that were
// not made anew are.
void build_again_without(const std::vector<fs::path>& reused, const fs::path& copy,
                         const std::function<void()>& copy_again,
                         const std::function<bool()>& build);

}  // namespace assay
