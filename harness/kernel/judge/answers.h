// What the results of one call must be. They are held in the judge's memory alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "kernel/judge/exact.h"

namespace assay::kernel {

// What one result must be, and how far from that a solution may be.
struct Answer {
  std::string_view bytes;  // the reference's result
  Bound bound;
  std::optional<SavedBytes> saved;  // if the bytes are to outlast the reference's next call
  // Set once this result has been measured. The bound then holds around the exact values, and is a
  // multiple of the floors.
  std::optional<ExactValues> exact;
  ErrorFloors floors;
  // In a hard trial, an error up to this would vanish beside the usual results, and only warns.
  double only_warns_within = 0;

  // Copies the bytes out of the shared memory. Only the first `most_bytes` are kept.
  void save(size_t most_bytes = SIZE_MAX) {
    if (!saved) bytes = saved.emplace(bytes.substr(0, most_bytes)).view();
  }
};

struct CallAnswers {
  std::vector<Answer> results;
  bool is_final = false;     // it has been rechecked, so its bounds will not change
  bool is_left_out = false;  // a hard trial that is too hard for the reference

  // The answers refer to the bytes of `outputs` until they are saved.
  static CallAnswers of(const std::vector<std::string_view>& outputs) {
    CallAnswers answers;
    for (const std::string_view bytes : outputs) answers.results.push_back({bytes});
    return answers;
  }

  void forget_exact() {
    for (Answer& answer : results) answer.exact.reset();
  }
};

}  // namespace assay::kernel
