// Which of a policy's bounds apply to a number: the first entry of `fields` that does, or else the
// first of `lines`, or else the policy's own.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compare/field.h"
#include "compare/numbers/numbers.h"
#include "compare/options.h"
#include "compare/steps/pattern.h"
#include "compare/steps/tables.h"

namespace assay {

// A range of a log's lines that form one field for an entry with a scope. The positions count the
// lines that the steps leave, from 0.
struct ScopeBlock {
  uint64_t begin = 0;
  uint64_t end = 0;
};

// What scopes, `scaled` and `any_sign` must know of whole fields before any pair is judged.
struct Calibration {
  using Key = std::pair<size_t, std::string>;  // the entry, and the group of its fields

  std::map<Key, double> sizes;  // what `scaled` multiplies
  std::set<Key> negated;        // the fields whose sign is reversed on the actual side
  std::map<size_t, std::vector<ScopeBlock>> blocks;  // by entry; in order

  // Whether any field is negated. If so, equal text on both sides may be a difference, and the
  // shortcuts that skip it are off.
  bool negates() const { return !negated.empty(); }
};

class MeasuredBounds;

// The settings that every part of the comparison of one output needs.
struct CompareContext {
  const Reading& reading;
  const Policy& policy;
  const Tuning& tuning;
  Calibration calibration;
  MeasuredBounds* measured = nullptr;  // if set, the comparison uses one thread
};

// Finds the bounds of each number of one output. It keeps the present line, so each thread needs
// its own.
class BoundsFinder {
 public:
  BoundsFinder(const Policy& policy, const Reading& reading, const Calibration& calibration);

  // Makes a tracker for the columns that this output's entries name.
  TableTracker table_tracker() const;

  // Whether the policy's own bounds apply to all that is outside tables.
  bool is_uniform() const;

  // The index in the policy's `fields` of the entry that applies to a field of an output that is no
  // log.
  std::optional<size_t> entry_for(const Field& field) const;

  // For a log, call start_line() for each line, and then entry_for() for its numbers. `column` is
  // null outside tables, and must outlive this object.
  void start_line(std::string_view expected_line, uint64_t position);
  std::optional<size_t> entry_for(const Field* column, Span number);

  // The bounds of `entry`. Without one, they are those of the first of `lines` that matches the
  // present line, or else the policy's own.
  Allowance allowance(std::optional<size_t> entry, const Field* field);

  // A key that is equal for the numbers that share one size for `scaled`.
  Calibration::Key size_key(size_t entry, const Field* field) const;

  // A key that is equal for the numbers that `any_sign` negates together. In JSON those are all the
  // numbers under the outermost object or list that the entry names, or else the values of one
  // parent.
  Calibration::Key sign_key(size_t entry, const Field* field) const;

 private:
  std::vector<std::string> wanted_names() const;

  // The position of the entry's block that holds the present line, if one does.
  std::optional<uint64_t> block_of(size_t entry) const;

  struct Entry {
    size_t index = 0;
    std::optional<Pattern> match;
    std::optional<std::vector<Span>> groups;  // in the present line
    std::map<const Field*, bool> names;       // whether the entry names each column seen so far
  };

  const Policy& policy_;
  const Calibration& calibration_;
  std::vector<Entry> entries_;
  std::vector<Pattern> line_patterns_;
  std::optional<std::string_view> line_;
  uint64_t position_ = 0;
  const Bounds* line_bounds_ = nullptr;
};

bool applies_to_output(const FieldBounds& entry, const Reading& reading);

// What the pattern's groups capture, as places in the stored line.
std::vector<Span> captures_in_stored(const Pattern& pattern, std::string_view line);

}  // namespace assay
