// The questions of `assay bisect --by`. Each find_ function has a source file of its own, and
// returns a confirmed answer or throws Unanswered. Start with file.cpp, whose culprits the searches
// for a function and for a pass need.
#pragma once

#include <vector>

#include "bisect/answers.h"
#include "bisect/probe/mixture.h"

namespace assay::bisect {

// The compilations and links at fault. With all of them back at the reference's commands, the sides
// agree.
struct Culprits {
  std::vector<BuildUnit> units;
  std::vector<BuildUnit> links;
  FileAnswer answer;

  // The mixture in which only the first unit keeps the fault alive.
  Recipe all_but_first(const ReproducedFault& known) const;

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

// If the objects of only one source differ, returns that source without a probe, and otherwise what
// find_files() finds. The search for a pass confirms the guess, since it must cure the fault there.
Culprits likely_files(Prober& prober);

// Returns the pass at fault if it is among the `known` ones, which were found for other faults.
// That takes far fewer probes than find_pass().
std::optional<PassAnswer> find_known_pass(Prober& prober, const Culprits& culprits,
                                          const std::vector<PassAnswer>& known);

// Throws Unanswered if the sides first differ where the program prints its toolchain. Such a line
// differs whatever the compiler does, so it says nothing against it.
void refuse_echoed_toolchain(Prober& prober);

}  // namespace assay::bisect
