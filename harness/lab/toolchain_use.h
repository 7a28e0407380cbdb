// Two sides that built the same executables may have done so because the candidate's compiler is
// right, or because the build never looked at the variables that name it. A third build, with those
// variables spoiled, tells which.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "execute/build.h"

namespace assay {

// The endings of the source files in each folder. Thousands of cases may ask about one build or one
// linked folder, so each is listed once. May be used from several threads.
class SourceEndings {
 public:
  std::set<std::string> of(const fs::path& folder);

 private:
  std::mutex mutex_;
  std::map<fs::path, std::set<std::string>> known_;
};

// The compilers and flags on which the builds of the two variants differ, and whose use is to be
// shown. Those for a language that the build has no source in are left out.
//
// Flags that reach a compiler excuse none that is never called, so
// if compilers differ, it is these alone. Where the executables differ, something has reached the
// build, and that is only in doubt for a compiler that the command does not name, beside flags.
std::vector<std::string> variables_to_probe(const Variant& reference, const Build& candidate,
                                            bool has_same_executables, SourceEndings& endings);

// Gives the variables values with which the build fails or makes other executables, at every level
// that may pass them on. `made` is the build with their real values.
void spoil(const std::vector<std::string>& variables, const Build& made, Variant& variant,
           BuildSpec& spec);

}  // namespace assay
