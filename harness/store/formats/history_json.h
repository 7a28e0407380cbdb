// What `assay history --json` writes. The whole can be hundreds of megabytes, so it is made a
// timeline at a time.
#pragma once

#include <string>

#include "model/timeline.h"

namespace assay {

// Call add() for each timeline, and then finish(). The texts that they return, joined in order, are
// one JSON object.
class HistoryJson {
 public:
  std::string add(const Timeline& timeline);
  std::string finish() const;

 private:
  bool is_empty_ = true;
};

}  // namespace assay
