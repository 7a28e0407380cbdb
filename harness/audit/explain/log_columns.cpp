#include "audit/explain/log_columns.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "compare/steps/mask_mark.h"
#include "compare/steps/normalizer.h"
#include "compare/steps/tables.h"

namespace assay {

std::vector<LogColumn> columns_of_log(ByteSource& source, const Reading& reading,
                                      std::vector<std::string> named) {
  for (const Step& step : reading.steps) {
    if (step.kind == StepKind::kDropField) named.push_back(step.pattern);
  }
  // A tracker that has no title to look for gives up on a large log. The empty title matches
  // nothing, and keeps it going.
  named.emplace_back();
  TableTracker tracker(named);
  // The first tracker keeps a table that the rule names in force under later, plain titles. This
  // second one knows no names, and so finds those titles too.
  TableTracker unbiased(std::vector<std::string>{""});
  std::vector<LogColumn> columns;
  std::map<std::string, size_t> places;
  const auto add_rows = [&](const TextTable& table, std::string_view rows) {
    std::vector<size_t> own;
    for (const auto& field : table.columns) {
      const auto [place, is_new] = places.emplace(field->name, columns.size());
      if (is_new) columns.push_back({shown_line(field->name)});
      own.push_back(place->second);
    }
    for (const std::string_view row : split(rows, '\n')) {
      const std::vector<Span> cells = table_cells(row, kStoredMark);
      for (size_t i = 0; i < cells.size() && i < own.size(); ++i) {
        if (cells[i].of(row) != kStoredMark) columns[own[i]].hidden = false;
      }
    }
  };
  Normalizer(reading.steps, reading.paths).for_each_block(source, [&](const Lines& block) {
    std::vector<TableRows> found = tracker.scan(block);
    std::ranges::copy(unbiased.scan(block), std::back_inserter(found));
    std::ranges::stable_sort(found, {}, &TableRows::begin);
    for (const TableRows& rows : found) add_rows(*rows.table, rows.bytes.of(block.text()));
    return true;
  });
  return columns;
}

}  // namespace assay
