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

// Lines of a log that make one field for an entry with a scope, by their places after the steps.
struct Block {
  uint64_t begin = 0;
  uint64_t end = 0;
};

// What scopes, `scaled` and `any_sign` must know of whole fields before any pair is judged.
struct Calibration {
  using Key = std::pair<size_t, std::string>;  // the entry, and the group of its fields

  std::map<Key, double> sizes;
  std::set<Key> negated;
  std::map<size_t, std::vector<Block>> blocks;  // by entry; in order

  // Then equal text may be a difference.
  bool negates() const { return !negated.empty(); }
};

class MeasuredBounds;

// All that a comparison of one output goes by.
struct Terms {
  const Reading& reading;
  const Policy& policy;
  const Tuning& tuning;
  Calibration calibration;
  MeasuredBounds* measured = nullptr;  // then there is one thread
};

// For one thread.
class BoundsFinder {
 public:
  BoundsFinder(const Policy& policy, const Reading& reading, const Calibration& calibration);

  // Finds the columns that the entries for this output name.
  TableTracker table_tracker() const;

  // Whether the policy's own bounds apply to all that is outside tables.
  bool is_uniform() const;

  // An index into the policy's `fields`.
  std::optional<size_t> entry_for(const Field& field) const;

  // For a number of the line. `column` is null outside tables, and must outlive this object.
  void start_line(std::string_view expected_line, uint64_t position);
  std::optional<size_t> entry_for(const Field* column, Span number);

  // Without an entry, `lines` counts if a line was started.
  Allowance allowance(std::optional<size_t> entry, const Field* field);

  // Equal for the numbers that share one size for `scaled`.
  Calibration::Key size_key(size_t entry, const Field* field) const;

  // Equal for the numbers that `any_sign` negates together. In JSON those are all under the
  // outermost object or list that the entry names, or else the values of one parent.
  Calibration::Key sign_key(size_t entry, const Field* field) const;

 private:
  std::vector<std::string> wanted_names() const;

  // Of the entry, the one that holds the present line.
  std::optional<uint64_t> block_of(size_t entry) const;

  struct Entry {
    size_t index = 0;
    std::optional<Pattern> match;
    std::optional<std::vector<Span>> groups;  // in the present line
    std::map<const Field*, bool> names;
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
