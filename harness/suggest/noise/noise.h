// What the words around a value say about it. They are read as kinds of labels and units, with no
// knowledge of any program, and a word for a result outweighs a word for a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/names.h"
#include "model/timer.h"

namespace assay {

// The kinds of value that may change although the answer is right.
enum class NoiseKind {
  kTime,
  kRate,
  kRatio,
  kDate,
  kAddress,
  kName,
  kMemory,
  kProcess,
  kHost,
  kToolchain,
  kSystem
};

// These names start a step's `why`.
constexpr auto names_of(NoiseKind) {
  return names("measured time", "measured rate", "ratio of measured times", "date or time of day",
               "memory address", "generated name", "memory use", "process id", "host name",
               "the toolchain under test", "release of the operating system");
}

// How sure the words make it that a value is noise, if it has not been seen to move.
enum class Certainty {
  kIfMoving,  // they could name a setting or a result just as well
  kLikely,    // noise if it also looks like a reading that is too coarse to have moved
  kFirm,      // the words can mean nothing else, as "elapsed" or "GB/s"
};

// What a value is taken to be: a result, a kind of noise, or neither if nothing is known.
struct Meaning {
  bool is_result = false;
  std::optional<NoiseKind> noise;
  Certainty certainty = Certainty::kIfMoving;
  std::optional<TimerUnit> unit;  // if it is a time or a rate, and the words tell
  bool needs_integer = false;     // any other value shows that the words mean something else

  bool is_unknown() const { return !is_result && !noise; }
  bool is_measurement() const { return noise == NoiseKind::kTime || noise == NoiseKind::kRate; }
};

// The unit that is printed after a number, such as " ms" or " GB/s".
struct PrintedUnit {
  size_t size = 0;  // the length of its text, from the end of the value; 0 if there is none
  Meaning meaning;
};

// A text as plain lower-case words, which is the form in which labels are judged. "Avg/Call
// (CpuTime)" gives "avg per call cpu time".
std::string phrase_of(std::string_view text);

// The unit that the text after a number starts with, if any.
PrintedUnit unit_at(std::string_view after);

// A unit of time: the length of its text, and how many seconds it is.
struct SecondsUnit {
  size_t size = 0;
  double seconds = 1;
};

// The unit of time that the text after a number starts with, if any. A program may choose it by the
// size of the number, and print "950 ms" in one run and "1.2 s" in the next.
SecondsUnit seconds_unit_at(std::string_view after);

// The unit that a label ends in, as in "solve [s]:", if its phrase would lose it.
PrintedUnit unit_in_label(std::string_view label);

// The phrase of a label or a title. A bracket that is part of a name, as in "tr[ns]", is left out.
std::string phrase_of_name(std::string_view text);

Meaning meaning_of_label(const std::string& phrase, const PrintedUnit& unit = {});
Meaning meaning_of_heading(std::string_view text);

// Whether the phrase has a word for something computed, such as "energy" or "simulated".
bool mentions_result(const std::string& phrase);

// Whether the phrase has only words such as "min" and "average", which name no new subject.
bool is_neutral(const std::string& phrase);

// Whether an integer between these texts belongs to a name, as in "MFLOPS(1)".
bool is_part_of_name(std::string_view before, std::string_view after);

// Whether an integer between these texts counts or numbers something: "for 100 steps", "rank 3".
bool is_count_or_index(std::string_view before, std::string_view after);

}  // namespace assay
