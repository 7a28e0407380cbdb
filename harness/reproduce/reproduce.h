// `assay reproduce`: one side of one benchmark, built afresh and run, or written out as a script.
// Nothing is compared, and no run is stored.
//
// Start with plan_reproduction(). reproduce() carries its plan out in the lab and prints the
// program's own output, and reproduce/script.h writes the same commands as a shell script.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/lab.h"

namespace assay {

struct ReproduceRequest {
  std::string benchmark;                 // or BENCHMARK/MODE
  std::string variant;                   // or VARIANT@REVISION, as --against names its reference
  std::optional<std::string> reference;  // whose toolchain prepares the inputs
  std::optional<std::string> keep;       // a new or empty folder to work in
};

// The plan's last side is the one that was asked for. Throws an Error if that side has nothing to
// run.
Plan plan_reproduction(const Project& project, const ReproduceRequest& request);

// The modes that run on that side, in their order. They include the earlier modes whose files the
// named ones may read.
std::vector<const Mode*> modes_to_reproduce(const Plan& plan);

struct ReproduceListener {
  std::function<void(std::string_view)> out;  // the program's own bytes
  std::function<void(std::string_view)> err;
  std::function<void(const std::string&)> note;
};

struct ReproducedMode {
  std::string mode;
  std::optional<Failure> failure;  // nothing if the mode ran as its rule expects
};

std::vector<ReproducedMode> reproduce(const Plan& plan, const std::optional<std::string>& keep,
                                      const LabOptions& options, const ReproduceListener& listener);

int status_of(const std::vector<ReproducedMode>& modes);

}  // namespace assay
