// Adds up the figures of a log's blocks, column by column, and keeps the worst pair of each.
#pragma once

#include <map>

#include "compare/text/line_comparer.h"

namespace assay {

class LogFigures {
 public:
  // The blocks come in order.
  void add(const BlockPair& blocks, const BlockFindings& found);

  // Adds the figures to `findings`. Without `by_column`, all numbers count as outside any field.
  void add_to(Findings& findings, bool by_column) const;

 private:
  struct ColumnFigures {
    std::string name;
    Tally tally;
    std::optional<DifferencePlace> worst;
    std::pair<uint64_t, size_t> order;  // of the worst: its block, and its offset there
  };

  std::map<const Field*, ColumnFigures> parts_;
  uint64_t length_ = 0;
  uint64_t binary_lines_ = 0;
  uint64_t failed_in_doubt_ = 0;
};

}  // namespace assay
