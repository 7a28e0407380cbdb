// What `assay history` prints. It keeps a few lines for each timeline, and none of its runs.
#pragma once

#include <string>
#include <vector>

#include "model/timeline.h"
#include "report/terminal/palette.h"

namespace assay {

class HistoryText {
 public:
  explicit HistoryText(const Palette& palette) : palette_(palette) {}

  void add(const Timeline& timeline);
  std::string finish() const;

 private:
  // The columns' widths are known only at the end.
  struct Entry {
    std::string verdict;
    std::string title;
    std::string sides;
    std::string since;
    std::string events;  // whole lines
  };

  Palette palette_;
  std::vector<Entry> entries_;
  std::vector<std::string> flipping_;
};

}  // namespace assay
