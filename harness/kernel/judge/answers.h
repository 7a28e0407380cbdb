// What the results of one call must be. They are held in the judge's memory alone.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "kernel/judge/exact.h"

namespace assay::kernel {

struct Answer {
  std::string_view bytes;  // the reference's
  Bound bound;
  std::optional<SavedBytes> saved;  // if the bytes are to outlast the reference's next call
  // Then the bound holds around the exact values, and is a multiple of the floors.
  std::optional<Exact> exact;
  ErrorFloors floors;
  double only_warns_within = 0;  // in a hard trial: an error that the usual results would hide

  void save(size_t most_bytes = SIZE_MAX) {
    if (!saved) bytes = saved.emplace(bytes.substr(0, most_bytes)).view();
  }
};

struct Answers {
  std::vector<Answer> results;
  bool is_final = false;     // a second look would find nothing more
  bool is_left_out = false;  // a hard trial that is too hard for the reference
};

}  // namespace assay::kernel
