#include "suggest/noise/noise.h"

#include <algorithm>

#include "suggest/noise/words.h"

namespace assay {
namespace {

constexpr Meaning kResultMeaning = {.is_result = true};

// Where the last match ends; 0 if there is none.
size_t end_of_last(const Pattern& pattern, std::string_view phrase) {
  const std::vector<Span> found = pattern.captures(phrase);
  return found.empty() ? 0 : found.back().end;
}

std::optional<TimerUnit> time_unit_in(std::string_view phrase) {
  if (words(Vocabulary::kNanoseconds).matches(phrase)) return TimerUnit::kNanoseconds;
  if (words(Vocabulary::kMicroseconds).matches(phrase)) return TimerUnit::kMicroseconds;
  if (words(Vocabulary::kMilliseconds).matches(phrase)) return TimerUnit::kMilliseconds;
  if (words(Vocabulary::kSeconds).matches(phrase)) return TimerUnit::kSeconds;
  if (words(Vocabulary::kTicks).matches(phrase)) return TimerUnit::kTicks;
  return std::nullopt;
}

// Work for each second is a speed of the machine; metres for each second are not.
Meaning rate_in(const std::string& phrase) {
  if (words(Vocabulary::kPhysicalRate).matches(phrase)) return kResultMeaning;
  if (!words(Vocabulary::kWorkRate).matches(phrase)) return {};
  return {.noise = NoiseKind::kRate, .certainty = Certainty::kFirm, .unit = TimerUnit::kRate};
}

Certainty certainty_of_time(const std::string& phrase) {
  if (words(Vocabulary::kDoubtfulTime).matches(phrase) ||
      words(Vocabulary::kResult).matches(phrase))
    return Certainty::kIfMoving;
  return words(Vocabulary::kMeasuredTime).matches(phrase) ? Certainty::kFirm : Certainty::kLikely;
}

// Whether the label names a time or a result. Its last telling word decides, so "time step" is a
// result and "residual time" is a time. But what follows "time for" only says what was timed.
Meaning subject_of(const std::string& phrase, const PrintedUnit& unit) {
  std::string_view head = phrase;
  for (const Span& word : words(Vocabulary::kPreposition).captures(phrase)) {
    if (!words(Vocabulary::kTime).matches(head.substr(0, word.begin))) continue;
    head = head.substr(0, word.begin);
    break;
  }
  const size_t time = end_of_last(words(Vocabulary::kTime), head);
  const size_t rate = end_of_last(words(Vocabulary::kWorkRate), phrase);
  if (end_of_last(words(Vocabulary::kResult), head) > std::max(time, rate)) return kResultMeaning;
  if (time == 0) return {};
  const bool ends_label = is_neutral(std::string(trim(head.substr(time))));
  return {.noise = NoiseKind::kTime,
          .certainty = ends_label ? certainty_of_time(phrase) : Certainty::kIfMoving,
          .unit = unit.meaning.unit ? unit.meaning.unit : time_unit_in(phrase)};
}

// A size in bytes is noise only if the label makes it the process's own.
Meaning memory_in(const std::string& phrase, const PrintedUnit& unit) {
  const bool in_bytes =
      unit.meaning.noise == NoiseKind::kMemory || words(Vocabulary::kBytes).matches(phrase);
  if (unit.meaning.unit || words(Vocabulary::kTime).matches(phrase) ||
      !rate_in(phrase).is_unknown())
    return {};
  if (words(Vocabulary::kOwnMemory).matches(phrase) && in_bytes)
    return {.noise = NoiseKind::kMemory, .certainty = Certainty::kFirm};
  // Without a unit, "RSS" may as well be a residual sum of squares. getrusage() calls it "maxrss".
  if (words(Vocabulary::kOwnMemory).matches(phrase) && contains(phrase, "rss")) {
    const bool is_peak = contains(phrase, "max") || contains(phrase, "peak");
    return {.noise = NoiseKind::kMemory,
            .certainty = is_peak ? Certainty::kFirm : Certainty::kIfMoving,
            .needs_integer = true};
  }
  return {};
}

// The weak signs, for a label that says nothing else: it ends in "ms", or in "pid".
Meaning lesser_label(const std::string& phrase) {
  static const Pattern time(
      "\\b(?:ms|us|ns)$|^(?:total |elapsed |mega |giga )?cycles$|^cycles per ");
  if (time.matches(phrase)) return {.noise = NoiseKind::kTime, .unit = time_unit_in(phrase)};
  if (words(Vocabulary::kProcess).matches(phrase))
    return {.noise = NoiseKind::kProcess, .needs_integer = true};
  return {};
}

}  // namespace

std::string phrase_of(std::string_view text) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const std::string plain = replace_all(replace_all(text, "µ", "u"), "μ", "u");
  std::string phrase;
  const auto end_word = [&] {
    if (!phrase.empty() && phrase.back() != ' ') phrase += ' ';
  };
  for (size_t at = 0; at < plain.size(); ++at) {
    const char c = plain[at];
    if (!is_letter(c) || (at > 0 && is_upper(c) && !is_upper(plain[at - 1]))) end_word();
    if (is_letter(c)) phrase += static_cast<char>(c | 0x20);
    if (c == '/') phrase += "per ";
    if (c == '%') phrase += "percent ";
  }
  return std::string(trim(phrase));
}

PrintedUnit unit_at(std::string_view after) {
  static const Pattern shape(
      R"((?i)^\s*[(\[]?(?:(?:clock|cpu|wall|real|milli|micro|nano|[mb]illion|[kmg]|\w+-precision) |% ?)?)"
      R"([a-zµμ][a-z^\d-]*(?:(?:/| / | per )[a-z]+)*[)\]]?)");
  static const Pattern time(
      "^(?:(?:cpu|wall|real) )?(?:" +
      join({any_of_words(Vocabulary::kNanoseconds), any_of_words(Vocabulary::kMicroseconds),
            any_of_words(Vocabulary::kMilliseconds), any_of_words(Vocabulary::kSeconds),
            any_of_words(Vocabulary::kTicks)},
           "|") +
      "|minutes|percent cpu)(?: per .*)?$|^cycles per ");
  static const Pattern problem_time("^" + any_of_words(Vocabulary::kProblemUnit) + "$");
  static const Pattern bytes("^" + any_of_words(Vocabulary::kBytes) + "$");
  static const Pattern whose(R"((?i)^(?:cpu|wall|real|elapsed|user|system)\b *(?:[^:= ]|$))");
  static const Pattern per_second(R"(^ ?(?:/|per )(?:s|sec|second)\b)");
  if (const std::vector<Span> per = per_second.captures(after); !per.empty()) {
    return {per[0].end, {.noise = NoiseKind::kRate, .unit = TimerUnit::kRate}};
  }
  const std::vector<Span> found = shape.captures(after);
  if (found.empty()) return {};
  const std::string_view rest = trim(after.substr(found[0].end));
  if (rest.starts_with('=') || rest.starts_with(':')) return {};  // the next value's label

  const std::string phrase = phrase_of(found[0].of(after));
  Meaning meaning = problem_time.matches(phrase) ? kResultMeaning : rate_in(phrase);
  if (meaning.is_unknown() && time.matches(phrase)) {
    meaning = {.noise = NoiseKind::kTime, .unit = time_unit_in(phrase)};
    if (whose.matches(rest) || whose.matches(phrase) || phrase == "percent cpu")
      meaning.certainty = Certainty::kFirm;
  }
  if (bytes.matches(phrase)) meaning = {.noise = NoiseKind::kMemory};
  return meaning.is_unknown() ? PrintedUnit{} : PrintedUnit{found[0].end, meaning};
}

SecondsUnit seconds_unit_at(std::string_view after) {
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"s", 1},  {"ms", 1e-3}, {"us", 1e-6}, {"µs", 1e-6},  {"μs", 1e-6},     {"ns", 1e-9},
      {"m", 60}, {"min", 60},  {"h", 3600},  {"d", 86'400}, {"y", 31'536'000}};
  const size_t blanks = std::min(after.find_first_not_of(' '), after.size());
  for (const auto& [name, seconds] : kUnits) {
    const size_t end = blanks + name.size();
    if (after.substr(blanks).starts_with(name) &&
        (end == after.size() || contains(" \t,;.)]", after.substr(end, 1)))) {
      return {end, seconds};
    }
  }
  return {};
}

// Straight after most words, "(s)" is a plural and "[s]" part of a name.
PrintedUnit unit_in_label(std::string_view label) {
  static const Pattern seconds(R"((?i)(?:\s|)" + any_of_words(Vocabulary::kTimed) +
                               R"()[(\[]s[)\]][\s:=]*$)");
  if (!seconds.matches(label)) return {};
  return {.meaning = {.noise = NoiseKind::kTime, .unit = TimerUnit::kSeconds}};
}

std::string phrase_of_name(std::string_view text) {
  static const Pattern bracketed(R"((\w+)([(\[][mnuµ]?s(?:ec)?[)\]]))");
  if (text.find_first_of("([") == text.npos) return phrase_of(text);
  std::string kept(text);
  const std::vector<Span> found = bracketed.captures(text);
  for (size_t i = found.size(); i >= 2; i -= 2) {
    const Span bracket = found[i - 1];
    if (!words(Vocabulary::kTimed).matches(phrase_of(found[i - 2].of(text))))
      kept.erase(bracket.begin, bracket.end - bracket.begin);
  }
  return phrase_of(kept);
}

Meaning meaning_of_label(const std::string& phrase, const PrintedUnit& unit) {
  const bool is_timed = unit.meaning.noise == NoiseKind::kTime;
  // "0.2s CPU" is a time, whatever the routine is called.
  if (is_timed && unit.meaning.certainty == Certainty::kFirm) return unit.meaning;
  if (unit.meaning.is_result || words(Vocabulary::kProblemTime).matches(phrase))
    return kResultMeaning;
  if (const Meaning memory = memory_in(phrase, unit); memory.noise) return memory;
  if (unit.meaning.noise == NoiseKind::kMemory) return {};
  const Meaning subject = subject_of(phrase, unit);
  if (subject.is_result) return subject;
  const Meaning rate = rate_in(phrase);
  if (rate.is_result) return rate;
  if (unit.meaning.noise == NoiseKind::kRate) return unit.meaning;
  if (rate.noise && !is_timed) return rate;
  if (subject.noise) return subject;
  return is_timed ? unit.meaning : lesser_label(phrase);
}

Meaning meaning_of_heading(std::string_view text) {
  const std::string phrase = phrase_of_name(text);
  if (words(Vocabulary::kToolchainHeading).matches(phrase)) {
    return {.noise = NoiseKind::kToolchain, .certainty = Certainty::kFirm};
  }
  if (words(Vocabulary::kAnnouncement).matches(phrase)) return {};
  // "Timing results" heads times; "Results and timings" heads both.
  if (phrase.ends_with("timing results")) return {.noise = NoiseKind::kTime};
  const Meaning meaning = meaning_of_label(phrase, unit_in_label(text));
  if (mentions_result(phrase) && meaning.noise != NoiseKind::kRate) return kResultMeaning;
  if (!meaning.is_unknown()) return meaning;
  return words(Vocabulary::kTimeHeading).matches(phrase) ? Meaning{.noise = NoiseKind::kTime}
                                                         : Meaning{};
}

bool mentions_result(const std::string& phrase) {
  return words(Vocabulary::kResult).matches(phrase) ||
         words(Vocabulary::kProblemTime).matches(phrase);
}

bool is_neutral(const std::string& phrase) {
  static const Pattern neutral("^(?: ?" + any_of_words(Vocabulary::kNeutral) + ")*$");
  return neutral.matches(phrase);
}

bool is_part_of_name(std::string_view before, std::string_view after) {
  if (before.size() < 2 || !is_letter(before[before.size() - 2])) return false;
  return (before.ends_with('(') && after.starts_with(')')) ||
         (before.ends_with('[') && after.starts_with(']'));
}

bool is_count_or_index(std::string_view before, std::string_view after) {
  static const Pattern index("(?i)(?:" + any_of_words(Vocabulary::kIndex) + R"( +#?|[#\[])$)");
  static const Pattern count("(?i)^ (?:mpi |openmp )?" + any_of_words(Vocabulary::kCount));
  static const Pattern assigned(R"([:=]\s*$)");
  return is_part_of_name(before, after) || index.matches(before) ||
         (count.matches(after) && !assigned.matches(before));
}

}  // namespace assay
