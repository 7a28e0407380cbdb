#include "compare/fields/field_reader.h"

#include <fmt/ranges.h>

#include "base/error.h"

namespace assay {

std::string Section::description() const {
  if (is_table) return "a column";
  std::string text = element.kind == Element::Kind::kCell ? "a value" : element.name();
  if (!shape.empty()) text += fmt::format(" ({})", fmt::join(shape, ", "));
  if (column_major) text += " in Fortran order";
  return type_note.empty() ? text : text + " " + type_note;
}

uint64_t Section::row_major_index(uint64_t row) const {
  if (!column_major) return row;
  uint64_t index = 0;
  for (const uint64_t extent : shape) {
    if (extent == 0) return row;
    index = index * extent + row % extent;
    row /= extent;
  }
  return index;
}

void FieldReader::split(std::string_view row, Cells& cells) const { cells.assign(1, {row}); }

std::optional<std::string> flaw_of_size(uint64_t bytes, const Element& element) {
  if (bytes % element.width == 0) return std::nullopt;
  return fmt::format("{} of data are not a whole number of {} elements", count_of(bytes, "byte"),
                     element.name());
}

}  // namespace assay
