#include "compare/fields/row_comparer.h"

#include <algorithm>

namespace assay {

bool SectionFindings::needs_only_figures(const Allowance& allowance) const {
  return allowance.tolerant && !allowance.negated && !allowance.is_measured &&
         difference >= Difference::kNumeric &&
         first[kUnequal].size() == SectionFindings::kShownPairs;
}

SectionFindings::Column& SectionFindings::column(size_t index) {
  if (index >= columns.size()) columns.resize(index + 1);
  if (!columns[index]) columns[index] = std::make_unique<Column>();
  return *columns[index];
}

void SectionFindings::merge(const SectionFindings& other) {
  difference = std::max(difference, other.difference);
  numbers += other.numbers;
  for (size_t level = 0; level < kLevels; ++level) {
    first[level].insert(first[level].end(), other.first[level].begin(), other.first[level].end());
    std::ranges::sort(first[level], &ElementPair::comes_before);
    first[level].resize(std::min(first[level].size(), kShownPairs));
  }
  for (size_t i = 0; i < other.columns.size(); ++i) {
    if (!other.columns[i]) continue;
    const Column& more = *other.columns[i];
    Column& own = column(i);
    if (more.tally.worst > own.tally.worst ||
        (more.tally.worst == own.tally.worst && more.worst.comes_before(own.worst)))
      own.worst = more.worst;
    if (more.texts > 0 && (own.texts == 0 || more.first_text.comes_before(own.first_text)))
      own.first_text = more.first_text;
    own.tally.merge(more.tally);
    own.texts += more.texts;
  }
}

}  // namespace assay
