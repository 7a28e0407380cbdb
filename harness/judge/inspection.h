// Applies a mode's rule to captured outputs: to one side alone, and to two.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/options.h"
#include "model/capture.h"
#include "model/rule.h"

namespace assay {

enum class Role { kReference, kCandidate };

struct Inspection {
  std::optional<Failure> failure;
  Outputs outputs;       // those that the mode declares
  uint64_t numbers = 0;  // counted only as far as matters
  bool only_integers = true;
  const Step* unclosed_scope = nullptr;
  std::vector<uint64_t> lines_touched;  // by each of the mode's steps
};

// Fewer integers than this are often just the program's settings.
inline constexpr uint64_t kThinOutput = 10;

Reading reading_of(const std::string& output, const Mode& mode, std::vector<PrivatePath> paths);

Inspection inspect(const Capture& capture, const Mode& mode, Role role);

// Why agreeing with this side would mean nothing.
std::optional<std::string> why_hidden(const Inspection& side, const Mode& mode);

// Of `outputs`, those that the mode declares, in the order in which it does.
Outputs declared_outputs(const Outputs& outputs, const Mode& mode);

// Pairs the files by name. An output that cannot be read as its format is a difference.
Comparison compare_outputs(const Outputs& expected, const Outputs& actual, const Mode& mode,
                           const Policy& policy, size_t threads);

}  // namespace assay
