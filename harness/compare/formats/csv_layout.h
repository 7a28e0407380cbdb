// Works out from the first lines of a CSV file how it is written, and where its table starts.
#pragma once

#include <string>
#include <vector>

#include "compare/formats/csv_dialect.h"

namespace assay {

struct CsvLayout {
  CsvDialect dialect;
  size_t records_above = 0;  // titles and remarks
  bool has_header = false;
  std::vector<std::string> titles;  // one for each column; empty where it has none
  // A second row of words above the numbers holds units, or else the titles under a remark. It is
  // compared as a row, but a rule may name the columns by it too.
  std::vector<std::string> second_titles;
  // The titles of earlier tables that are as wide. If the header is really a remark among the rows
  // of such a table, these are the true titles.
  std::vector<std::vector<std::string>> earlier_titles;
};

// Throws BadOutput if the header cannot be told.
CsvLayout find_csv_layout(const Lines& start);

}  // namespace assay
