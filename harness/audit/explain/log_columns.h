// The columns of a log's tables, under the names by which a rule can reach them.
#pragma once

#include <string>
#include <vector>

#include "compare/options.h"

namespace assay {

struct LogColumn {
  std::string name;
  bool hidden = true;  // the steps leave none of its cells
};

// Each title once, from the top. `named` are the names and globs in the rule's `fields`. Under such
// a title, even rows that are mostly words count as a table. Throws BadOutput past a limit.
std::vector<LogColumn> columns_of_log(ByteSource& source, const Reading& reading,
                                      std::vector<std::string> named);

}  // namespace assay
