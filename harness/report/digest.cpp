#include "report/digest.h"

#include <algorithm>

#include "report/wording.h"

namespace assay {

std::string describe_subjects(const DigestEntry& entry) {
  if (entry.titles.size() == 1) return entry.titles.front();
  return fmt::format("{} results ({})", entry.titles.size(), list_some(entry.titles, 3));
}

std::string describe_remark(const DigestEntry& entry) {
  return (entry.texts_differ ? "for example, " : "") + entry.remark.text;
}

void Digest::add(const Remark& remark, const std::string& title) {
  const std::string& gist = remark.kind == RemarkKind::kWarning ? remark.subject : remark.text;
  DigestEntry& entry = by_label_and_text_[remark.label][gist];
  if (entry.titles.empty()) entry.remark = remark;
  entry.texts_differ |= remark.text != entry.remark.text;
  entry.titles.push_back(title);
}

std::vector<DigestEntry> Digest::entries(size_t most_texts) const {
  std::vector<DigestEntry> all;
  for (const auto& [label, by_text] : by_label_and_text_) {
    std::vector<DigestEntry> own;
    for (const auto& [text, entry] : by_text) {
      // Results are judged in no fixed order.
      std::ranges::sort(own.emplace_back(entry).titles, name_less);
    }
    std::ranges::stable_sort(own, std::greater(),
                             [](const DigestEntry& entry) { return entry.titles.size(); });
    for (size_t i = 0; i < own.size(); ++i) {
      if (i < most_texts) {
        all.push_back(std::move(own[i]));
        continue;
      }
      all.back().texts_differ = true;
      std::ranges::move(own[i].titles, std::back_inserter(all.back().titles));
    }
  }
  return all;
}

}  // namespace assay
