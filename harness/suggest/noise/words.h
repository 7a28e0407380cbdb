// Every English word that `suggest` and `audit` know, in one table. Words decide only what the
// experiment with the clock does not reach.
#pragma once

#include <string>

#include "compare/steps/pattern.h"

namespace assay {

// The lists of words. The table in words.cpp shows what each holds.
enum class Vocabulary {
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
  kSideTask,
};

// A pattern that matches any word of the list, as a whole word, in a phrase from phrase_of().
const Pattern& words(Vocabulary kind);

// The source of that pattern, to be part of a larger one.
std::string any_of_words(Vocabulary kind);

}  // namespace assay
