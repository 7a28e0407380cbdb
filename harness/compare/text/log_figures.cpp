#include "compare/text/log_figures.h"

#include <algorithm>

#include "compare/text/window.h"

namespace assay {

void LogFigures::add(const BlockPair& blocks, const BlockFindings& found) {
  length_ = std::max(length_, blocks.position + blocks.expected.count());
  binary_lines_ += found.binary_lines;
  failed_in_doubt_ += found.failed_in_doubt;
  for (const auto& [column, in_block] : found.parts) {
    ColumnFigures& part = parts_[column];
    if (column) part.name = column->name;
    if (in_block.tally.worst > part.tally.worst) {
      const auto number_at = [](const Lines& lines, size_t at) {
        return one_line(next_token(lines.text(), at).text, 60);
      };
      part.worst = place_in(blocks, in_block.worst);
      part.worst->values = {number_at(blocks.expected, in_block.worst.expected),
                            number_at(blocks.actual, in_block.worst.actual)};
      part.order = {blocks.position, in_block.worst.expected};
    }
    part.tally.merge(in_block.tally);
  }
}

void LogFigures::add_to(Findings& findings, bool by_column) const {
  std::vector<const ColumnFigures*> parts;
  parts.reserve(parts_.size());
  for (const auto& [column, part] : parts_) parts.push_back(&part);
  std::ranges::sort(parts, {},
                    [](const ColumnFigures* part) { return std::tie(part->order, part->name); });
  ColumnFigures all;
  for (const ColumnFigures* part : parts) {
    if (by_column) findings.add_field({.name = part->name, .worst = part->worst}, part->tally);
    if (part->tally.worst > all.tally.worst) all.worst = part->worst;
    all.tally.merge(part->tally);
  }
  if (!by_column) findings.add_field({.worst = all.worst}, all.tally);
  findings.tally.profile.merge({.length = length_});
  findings.binary_lines = binary_lines_;
  findings.failed_in_doubt = failed_in_doubt_;
}

}  // namespace assay
