// One variant's private copy of a source, built.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "base/usage.h"
#include "execute/inputs.h"
#include "model/capture.h"
#include "model/suite.h"
#include "os/files.h"

namespace assay {

struct Build {
  BuildSpec spec;
  Variant variant;
  fs::path parent;  // holds nothing but the copy
  fs::path folder;  // the copy
  std::shared_ptr<Inputs> inputs;
  std::optional<Capture> failure;  // which is then what every run of it gives
  SharedFolders shared;            // what it reaches and may not change, beside the inputs
  std::string source_checksum;     // if that was asked for
  std::string executables;         // their checksum; empty if there are none
  std::optional<BuildFigures> figures;
  std::shared_ptr<TemporaryFolder> temporary;  // its $TMPDIR
  fs::path original;             // the `folder` in which it was built, if this is a copy of that
  double seconds = 0;            // that its command took, however that ended
  fs::path log;                  // of that command
  std::optional<Warning> doubt;  // that its toolchain did not make all of it
  Usage usage;                   // of its command, if that was metered
  std::set<std::string> made_executables;  // by their names in the copy
  std::set<std::string> old_executables;   // which came with the source, and were left alone

  // Whether the sides must run one after another, so that the one which changes a shared folder can
  // be named.
  bool takes_turns() const;
};

}  // namespace assay
