// Which words of a line of titles name which cell of the row under it. A wrong name would give a
// result the bounds of another, or hide it, so there are no names where the layout leaves a doubt.
#pragma once

#include <string>
#include <vector>

#include "compare/steps/table_layout.h"

namespace assay {

// One for each of the row's `cell_count` cells, or none.
std::vector<std::string> column_names(MaskedLine titles, MaskedLine row, size_t cell_count);

struct PossibleTitle {
  std::string name;
  Span under;  // the places of the row's cells that stand under it
};

// All that might be a title, in a line that tabs or wide gaps part. None in a line of prose.
std::vector<PossibleTitle> possible_titles(MaskedLine titles, MaskedLine row);

}  // namespace assay
