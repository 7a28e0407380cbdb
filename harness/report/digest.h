// Says once, with a count, what many results have to say.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/remarks.h"

namespace assay {

// One remark, and the results that made it.
struct DigestEntry {
  Remark remark;
  std::vector<std::string> titles;  // of the results that it is about
  bool texts_differ = false;        // then the remark is only the first result's
};

// "nn", or "104 results (a, b, c and 101 more)".
std::string describe_subjects(const DigestEntry& entry);

// The remark's text. It starts with "for example, " if other results word it differently.
std::string describe_remark(const DigestEntry& entry);

// Collects remarks, and merges those with the same label and text. Warnings are merged by their
// subject, since their texts hold figures.
class Digest {
 public:
  void add(const Remark& remark, const std::string& title);

  // For each label, an entry for each of its `most_texts` commonest texts. If it has more texts
  // than that, the last entry stands for all the rest.
  std::vector<DigestEntry> entries(size_t most_texts) const;

 private:
  std::map<std::string, std::map<std::string, DigestEntry>> by_label_and_text_;
};

}  // namespace assay
