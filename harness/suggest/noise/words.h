// Every English word that `suggest` and `audit` know, in one table. Words decide only what the
// experiment with the clock does not reach.
#pragma once

#include <string>

#include "compare/steps/pattern.h"

namespace assay {

enum class Words {
  kResult,
  kProblemTime,
  kPhysicalRate,
  kVerdict,
  kCounted,
  kTime,
  kMeasuredTime,
  kDoubtfulTime,
  kTimeHeading,
  kPreposition,
  kNeutral,
  kTimed,
  kWorkRate,
  kNanoseconds,
  kMicroseconds,
  kMilliseconds,
  kSeconds,
  kTicks,
  kProblemUnit,
  kBytes,
  kOwnMemory,
  kProcess,
  kNotAHost,
  kDateOfRun,
  kDateOfBuild,
  kVersion,
  kToolchainHeading,
  kAnnouncement,
  kIndex,
  kCount,
  kComputation,
  kWhole,
  kAside,
};

// Matches any of them as whole words, in a phrase as phrase_of() gives it.
const Pattern& words(Words kind);

// The same, to be part of a larger pattern.
std::string any_of_words(Words kind);

}  // namespace assay
