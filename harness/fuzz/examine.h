// Tells which bug a seed's failure is, and puts its example together.
#pragma once

#include <functional>
#include <optional>

#include "bisect/inquiry.h"
#include "fuzz/findings.h"
#include "fuzz/seeds.h"

namespace assay::fuzz {

class Examiner {
 public:
  Examiner(const Plan& plan, FindingsFolder& findings, std::function<void(const Finding&)> on_new);

  // Adds a mismatch or a failed candidate to the findings, pinned or not. `inputs` is the folder
  // that `prepare` filled. Returns false, and adds nothing, if the program has undefined behaviour.
  // Throws Interrupted. May be used from several threads.
  bool examine(const Seed& seed, const Result& result, const fs::path& inputs);

 private:
  FindingsFolder& findings_;
  std::function<void(const Finding&)> on_new_;
  std::map<std::string, bisect::KnownPasses> passes_;  // by candidate
};

}  // namespace assay::fuzz
