// The questions. Each returns a confirmed answer, or throws Unanswered.
#pragma once

#include <vector>

#include "bisect/answers.h"
#include "bisect/probe/mixture.h"

namespace assay::bisect {

// With all of these back at the reference's commands, the sides agree.
struct Culprits {
  std::vector<Unit> units;
  std::vector<Unit> links;
  FileAnswer answer;

  // The mixture in which only the first unit keeps the fault alive.
  Recipe all_but_first(const Case& known) const;

  // Throws Unanswered if there are no units, or the candidate's command for one is not known.
  void require_units() const;
};

// `varying_builds` gives what nondeterministic_build() does, which other questions need too.
CauseAnswer find_cause(Prober& prober,
                       const std::function<std::optional<std::string>()>& varying_builds);
FlagAnswer find_flags(Prober& prober);
Culprits find_files(Prober& prober);
FunctionAnswer find_functions(Prober& prober, const Culprits& culprits);
PassAnswer find_pass(Prober& prober, const Culprits& culprits);
LaunchAnswer find_launch(Prober& prober);

// The evidence, if two builds by the candidate have different code and give different results.
std::optional<std::string> nondeterministic_build(Prober& prober);

// The one source whose objects differ, with no probe, or else what find_files() finds. Leaving out
// a pass there then shows whether it was at fault.
Culprits likely_files(Prober& prober);

// Whether it is one of the passes that were found for other faults. That takes far fewer probes.
std::optional<PassAnswer> find_known_pass(Prober& prober, const Culprits& culprits,
                                          const std::vector<PassAnswer>& known);

// Throws Unanswered if the sides first differ where the program prints its toolchain. Such a line
// differs whatever the compiler does, so it says nothing against it.
void refuse_echoed_toolchain(Prober& prober);

}  // namespace assay::bisect
