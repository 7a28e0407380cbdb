// A rule's `expect`: what must hold for each side alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

struct Expectations {
  int exit = 0;
  std::vector<std::string> match;
  std::vector<std::string> forbid;
  std::optional<uint64_t> min_numbers;
  bool allow_nan = false;
};

}  // namespace assay
