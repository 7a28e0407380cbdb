// Shows many changes to baselines in a few lines, for `baseline review` and `baseline diff`. The
// changes are grouped by signature, as the results of a run are. A table lists the groups, and then
// each group says once what its members have in common.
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

// One baseline's change.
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

// Adds facts on what changed since the baseline was saved. Each benchmark has its own commands, so
// only "the run command changed" is shared, and the command's text is the item's own.
void add_changes(ReviewItem& item, const std::vector<ProvenanceChange>& changes);

Json review_groups_json(const std::vector<ReviewItem>& items);

// Empty for fewer than two items.
std::string render_review_table(const std::vector<ReviewItem>& items, const Palette& palette);

// Shows each group with the diff of its largest change. Its other items follow with their first
// differences, unless the same replacement is all that changed in each.
std::string render_review_groups(const std::vector<ReviewItem>& items, const Palette& palette);

// The table and the groups, with a short diff for every item. Under 45 KB; it says what it left
// out.
std::string render_review_items_markdown(const std::vector<ReviewItem>& items);

}  // namespace assay
