// Whole runs of a project whose commands are never started.
#pragma once

#include <string>
#include <vector>

#include "run/run.h"
#include "support/fake_commands.h"

namespace assay::testing {

class FakeProject : public FakeCommands {
 protected:
  // The verdicts, with blanks between them.
  std::string verdicts(size_t jobs = 1) {
    const auto ignore = [](const auto&...) {};
    forget_calls();
    report_ = run_benchmarks(make_plan(project(), {.jobs = jobs}), std::nullopt,
                             {ignore, ignore, ignore, ignore}, runner());
    std::vector<std::string> words;
    for (const Result& result : report_.results) words.emplace_back(name_of(result.verdict));
    return join(words, " ");
  }

  const Result& result(size_t index = 0) const { return report_.results.at(index); }

 private:
  Report report_;
};

}  // namespace assay::testing
