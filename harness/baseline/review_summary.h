// Many changes to baselines in a few lines: a table of their groups, and then what those of
// each group have in common, said once. They are grouped by signature, as the results of a run are.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/json_fwd.h"
#include "model/comparison.h"
#include "model/decision.h"
#include "model/provenance.h"
#include "report/terminal/palette.h"

namespace assay {

// A label and its text.
using ReviewFact = std::pair<std::string, std::string>;

struct ReviewItem {
  std::string label;
  std::string state;
  std::string headline;
  std::vector<ReviewFact> shared;  // said once for those of a group that have it
  std::vector<ReviewFact> own;
  const Comparison* comparison = nullptr;
  bool is_fault = false;
  BaselineKey key;
};

// What changed since a baseline was saved. A benchmark's commands are its own, so items are alike
// whatever those have changed to.
void add_changes(ReviewItem& item, const std::vector<Changed>& changes);

Json review_groups_json(const std::vector<ReviewItem>& items);

// Empty for fewer than two items.
std::string render_review_table(const std::vector<ReviewItem>& items, const Palette& palette);

// Each group with the diff of its largest change, and unless one replacement is all that changed,
// the first difference of the others.
std::string render_review_groups(const std::vector<ReviewItem>& items, const Palette& palette);

// The table and the groups, with a short diff for every item. Under 45 KB; it says what it left
// out.
std::string render_review_items_markdown(const std::vector<ReviewItem>& items);

}  // namespace assay
