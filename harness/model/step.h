// One step of a rule's `normalize`.
#pragma once

#include <optional>
#include <string>

#include "base/error.h"
#include "base/names.h"
#include "model/output.h"

namespace assay {

// The lines from one that matches `from` to the next that matches `until`, both included.
struct Scope {
  std::optional<std::string> from;
  std::optional<std::string> until;

  bool operator==(const Scope&) const = default;
};

enum class StepKind { kDrop, kKeep, kMask, kSort, kDropField, kJoin, kRename, kRemove };
constexpr auto names_of(StepKind) {
  return names("drop", "keep", "mask", "sort", "drop_field", "join", "rename", "remove");
}

// Whether it may be written `KIND: true`, with no pattern.
constexpr bool is_switch(StepKind kind) {
  return kind == StepKind::kSort || kind == StepKind::kJoin;
}

// Whether it changes parts of a line, and so can work inside a string too.
constexpr bool edits_text(StepKind kind) {
  return kind == StepKind::kMask || kind == StepKind::kRename || kind == StepKind::kRemove;
}

struct Step {
  StepKind kind = StepKind::kDrop;
  std::string pattern;  // for drop_field, a name or a glob; for sort, its `by`, if any
  int following = 0;
  Scope scope;
  std::string in;  // one of the mode's outputs, as the rule spells it; empty means all
  std::string why;
  Location where;
  int last = 0;  // of the lines that `keep` matches, how many stay; 0 means all

  bool operator==(const Step&) const = default;
};

bool step_fits(const Step& step, Format format);

// "drop '^timer:' following 1".
std::string describe(const Step& step);

std::string describe_unclosed_scope(const Step& step);
std::string describe_reopened_scope(const Step& step);

}  // namespace assay
