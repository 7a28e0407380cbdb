#pragma once

#include <string>

#include "model/report.h"
#include "report/terminal/palette.h"

namespace assay {

struct GroupsView {
  bool ends_the_output = false;  // then the first of many groups come last, to stay on the screen
  bool is_brief = false;         // each result stands nearby with its reason and its next command
};

// Each group with its count and one example. Empty if nothing failed.
std::string render_groups(const Report& report, const GroupsView& view, const Palette& palette);

}  // namespace assay
