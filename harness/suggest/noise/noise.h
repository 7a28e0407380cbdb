// What the words around a value say about it. They are read as kinds of labels and units, with no
// knowledge of any program, and a word for a result outweighs a word for a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/rule.h"

namespace assay {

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

// As a step's `why`.
constexpr auto names_of(NoiseKind) {
  return names("measured time", "measured rate", "ratio of measured times", "date or time of day",
               "memory address", "generated name", "memory use", "process id", "host name",
               "the toolchain under test", "release of the operating system");
}

// How far the words go for a value that has not been seen to move.
enum class Certainty {
  kIfMoving,  // they could name a setting or a result just as well
  kLikely,    // noise if it also looks like a reading that is too coarse to have moved
  kFirm,
};

struct Meaning {
  bool is_result = false;
  std::optional<NoiseKind> noise;
  Certainty certainty = Certainty::kIfMoving;
  std::optional<TimerUnit> unit;
  bool needs_integer = false;  // any other value shows that the words mean something else

  bool is_unknown() const { return !is_result && !noise; }
};

struct Unit {
  size_t size = 0;  // of its text, from the end of the value
  Meaning meaning;
};

// "Avg/Call (CpuTime)" as "avg per call cpu time": the form in which labels are judged.
std::string phrase_of(std::string_view text);

// The unit that the text after a number starts with, if any.
Unit unit_at(std::string_view after);

struct SecondsUnit {
  size_t size = 0;
  double seconds = 1;
};

// "ms" and its like, which a program may choose by the size of the number.
SecondsUnit seconds_unit_at(std::string_view after);

// The unit that a label ends in, as in "solve [s]:", if its phrase would lose it.
Unit unit_in_label(std::string_view label);

// The phrase of a label or a title. A bracket that is part of a name, as in "tr[ns]", is left out.
std::string phrase_of_name(std::string_view text);

Meaning meaning_of_label(const std::string& phrase, const Unit& unit = {});
Meaning meaning_of_heading(std::string_view text);

bool mentions_result(const std::string& phrase);

// Only words such as "min" and "average", which leave the subject as it was.
bool is_neutral(const std::string& phrase);

// Whether an integer between these texts belongs to a name, as in "MFLOPS(1)".
bool is_part_of_name(std::string_view before, std::string_view after);

// Whether an integer between these texts counts or numbers something: "for 100 steps", "rank 3".
bool is_count_or_index(std::string_view before, std::string_view after);

}  // namespace assay
