// Two sides that built the same executables may have done so because the candidate's compiler is
// right, or because the build never looked at the variables that name it. A third build, with those
// variables spoiled, tells which.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "execute/build.h"

namespace assay {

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
  std::vector<std::string>
      needed;  // the compilers and flags that differ, for the source's languages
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

using MakeBuild = std::function<Build(const BuildSpec&, const Variant&)>;

// The candidate's build with spoiled values in the probe's variables. `real` has a working value
// for each. Spoiled compilers are written into `folder`.
//
// It is first made under another $ASSAY_VARIANT, so that it leaves alone what the real build has
// installed under that name. The name itself may make it fail or change its code. So unless its log
// shows that a spoiled value stopped it, it is made again under the real name.
Build spoiled_build(const ToolchainProbe& probe, const Environment& real, const fs::path& folder,
                    Variant variant, BuildSpec spec, const MakeBuild& make);

}  // namespace assay
