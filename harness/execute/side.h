// A variant in its role in a run: the reference, or one of the candidates.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/suite.h"
#include "rules/project.h"

namespace assay {

struct Side {
  Variant variant;
  size_t number = 0;    // 0 is the reference, which may be its own candidate too
  std::string version;  // all that its `version` printed
  std::optional<std::string> unavailable;

  std::string commits;  // that its `revision` stands for
  std::string gpu;      // the one that it uses here, if any

  bool is_reference() const { return number == 0; }
};

// Runs the variant's `version`.
Side probe_variant(const Project& project, const Variant& variant, size_t number = 0);

// The line of a `version` command's output that has the number.
std::string short_version(const std::string& version);

// The processor and, if one of the variants uses it, the GPU.
std::string hardware_of(std::span<const Side> sides);

}  // namespace assay
