// One step of a rule's `normalize`. Steps hide what is no result, such as a time, before outputs
// are compared. compare/steps applies them.
#pragma once

#include <optional>
#include <string>

#include "base/error.h"
#include "base/names.h"
#include "model/output.h"

namespace assay {

// The lines from one that matches `from` to the next that matches `until`, both included. A scope
// opens again at each later match of `from`. Without `from` it opens at the top, and without
// `until` it runs to the end.
struct Scope {
  std::optional<std::string> from;
  std::optional<std::string> until;

  bool operator==(const Scope&) const = default;
};

enum class StepKind { kDrop, kKeep, kMask, kSort, kDropField, kJoin, kRename, kRemove };
constexpr auto names_of(StepKind) {
  return names("drop", "keep", "mask", "sort", "drop_field", "join", "rename", "remove");
}

// Whether the step may be written with no pattern, as in `sort: true`.
constexpr bool is_switch(StepKind kind) {
  return kind == StepKind::kSort || kind == StepKind::kJoin;
}

// Whether the step changes parts of a line, and so can also work inside a JSON string.
constexpr bool edits_text(StepKind kind) {
  return kind == StepKind::kMask || kind == StepKind::kRename || kind == StepKind::kRemove;
}

struct Step {
  StepKind kind = StepKind::kDrop;
  std::string pattern;  // for `drop_field`, a name or a glob; for `sort`, its `by`, if any
  int following = 0;    // how many lines `drop` removes after each that matches
  Scope scope;
  std::string in;  // one of the mode's outputs, as the rule spells it; empty means all
  std::string why;
  Location where;
  int last = 0;  // how many of the last matching lines `keep` keeps; 0 means all

  bool operator==(const Step&) const = default;
};

// Whether the step can work on an output of this format. One that cannot leaves the output alone.
bool step_fits(const Step& step, Format format);

// The step as reports show it, such as "drop '^timer:' following 1".
std::string describe(const Step& step);

// The messages for a scope that is still open at the end of an output. The step must have an
// `until`.
std::string describe_unclosed_scope(const Step& step);
std::string describe_reopened_scope(const Step& step);

}  // namespace assay
