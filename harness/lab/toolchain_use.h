// Two sides that built the same executables may have done so because the candidate's compiler is
// right, or because the build never looked at the variables that name it. A third build, with those
// variables spoiled, tells which. This file decides when it is needed; spoiled_build.h makes it.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "execute/build.h"

namespace assay {

bool names_a_compiler(const std::string& name);      // as CC does
bool names_language_flags(const std::string& name);  // as CFLAGS does, and LDFLAGS does not

// What the folders of builds hold. Thousands of cases may ask about one build or one linked folder,
// so each is listed once. May be used from several threads.
class BuildSurvey {
 public:
  // Those of its source files, such as ".c".
  std::set<std::string> endings_in(const fs::path& folder);

  // CMake and configure try the flags out before the project has had its chance to drop them. So
  // their flags can be spoiled only in a way that still builds.
  bool tries_flags_out(const Build& build);

 private:
  std::mutex mutex_;
  std::map<fs::path, std::set<std::string>> endings_;
  std::map<fs::path, bool> tries_flags_out_;
};

struct ToolchainProbe {
  std::vector<std::string> variables;  // those to spoil; none if no third build is needed
  // The compilers and flags that differ, for the languages of the source.
  std::vector<std::string> needed;
  // Whether the spoiled values make a build that uses them fail. Else they only change its code.
  bool breaks_build = false;
  // The variables are compilers, and flags differ too. So executables differ even if the
  // candidate's compiler is never called.
  bool flags_may_hide_it = false;
  bool is_configured = false;  // by CMake or `configure`
};

// Which of the variables in which the builds of the two variants differ are to be spoiled. There
// are none if all are for languages that the build has no source in. If a compiler for its
// languages differs, they are the compilers, since flags may well reach a compiler that is not the
// candidate's.
//
// Executables that differ may do so only by a time stamp or by the flags. They are probed too,
// where the command itself uses none of the variables and the third build would fail early.
ToolchainProbe toolchain_probe(const Variant& reference, const Build& candidate,
                               bool has_same_executables, BuildSurvey& survey);

// The doubt for a build that the spoiled values did not change.
Warning unused_toolchain_doubt(const ToolchainProbe& probe, const std::string& reference,
                               const std::string& candidate);

}  // namespace assay
