#include "suggest/noise/noise.h"

#include "compare/steps/pattern.h"

namespace assay {
namespace {

constexpr Meaning kResultMeaning = {.is_result = true};

Pattern any_word(const std::string& words) { return Pattern("\\b(?:" + words + ")\\b"); }

// Where the last match ends; 0 if there is none.
size_t end_of_last(const Pattern& pattern, std::string_view phrase) {
  const std::vector<Span> found = pattern.captures(phrase);
  return found.empty() ? 0 : found.back().end;
}

const Pattern& result_words() {
  static const Pattern words = any_word(
      "energy|energies|eng|residuals?|resid|checksums?|crc\\w*|hash|digest|errors?|err|r?norms?|"
      "sums?|mass|temperature|temp|pressure|press|momentum|velocity|density|loss|accuracy|results?|"
      "answer|solution|eigenvalues?|counts?|calls|diff|difference|probability|values?|size|seed|"
      "stress|strain|drag|concentration|entropy|(?:matrix|half|semi|upper|lower) bandwidth|"
      "version|distance|volume|flux|integral|courant|cfl|dt|delta t|time ?steps?|timesteps?");
  return words;
}

// The time inside the problem, and times that are settings.
bool is_problem_time(const std::string& phrase) {
  static const Pattern words = any_word(
      "simulated|physical|virtual|modell?ed|timeout|lifetime|half life|period|maturity|expiry|"
      "birth|forecast|fs|ps|femtoseconds?|picoseconds?|years?|[kmg]yr|"
      "(?:model|final|stop|target|decay|relaxation|arrival|departure|travel|residence|rise|"
      "settling|crossing|collision|impact|escape|flight|reaction|correlation|mixing|hitting|"
      "waiting|service|characteristic|proper|exposure|sampling|at) time|"
      "time "
      "(?:averaged|integrated|dependent|weighted|resolved|derivative|series|constant|scale|horizon|"
      "limit|budget|increment|interval|points?|levels?|"
      "of flight|of impact|to failure)");
  return words.matches(phrase);
}

std::optional<TimerUnit> time_unit_in(std::string_view phrase) {
  static const Pattern nano = any_word("ns|nsecs?|nano ?seconds?");
  static const Pattern micro = any_word("us|usecs?|micro ?seconds?");
  static const Pattern milli = any_word("ms|msecs?|millis|milli ?seconds?");
  static const Pattern whole = any_word("s|secs?|seconds?");
  static const Pattern ticks = any_word("ticks|clocks|(?:clock|cpu) cycles");
  if (nano.matches(phrase)) return TimerUnit::kNanoseconds;
  if (micro.matches(phrase)) return TimerUnit::kMicroseconds;
  if (milli.matches(phrase)) return TimerUnit::kMilliseconds;
  if (whole.matches(phrase)) return TimerUnit::kSeconds;
  if (ticks.matches(phrase)) return TimerUnit::kTicks;
  return std::nullopt;
}

Meaning rate_meaning(Certainty certainty) {
  return {.noise = NoiseKind::kRate, .certainty = certainty, .unit = TimerUnit::kRate};
}

// Work for each second is a speed of the machine; metres for each second are not.
Meaning rate_in(const std::string& phrase) {
  static const std::string per = " per (?:s|sec|second|[mu]s|min|minute|hour|day)";
  static const Pattern physical =
      any_word("(?:[kcmun]?m|met(?:er|re)s?|ft|k?g|mol|rad|deg|k|[km]?j|l|errors?)" + per);
  static const Pattern work = any_word(
      "(?:[kmgt]?i? ?(?:b|bytes?|bits?|flops?|ops?|updates|lookups|elements|cells|zones|atoms|"
      "edges|items|frames|iterations|iters?|it|steps|timesteps|samples|pixels|options))" +
      per + "|[kmgt] ?flops?|fps|[kmg]?teps|[mg]l?ups|mops|mips|[kmg]bps|speed ?up|" +
      "fom|figure of merit");
  static const Pattern other = any_word(
      "\\w+ per (?:s|sec|second|[mu]s)|(?:tau|ns|ps|jobs|tasks|runs)" + per + "|flops|throughput");
  if (physical.matches(phrase)) return kResultMeaning;
  if (work.matches(phrase)) return rate_meaning(Certainty::kFirm);
  return other.matches(phrase) ? rate_meaning(Certainty::kIfMoving) : Meaning{};
}

Certainty certainty_of_time(const std::string& phrase) {
  static const Pattern doubtful = any_word("sim|simulation|start|end|initial|current|step");
  static const Pattern measured = any_word(
      "elapsed|wall|walltime|wallclock|cputime|runtime|timer|took|time (?:taken|spent|consumed|"
      "used|in sec\\w*)|(?:cpu|gpu|host|device|user|system|real|clock|run|running|exec\\w*|kernel|"
      "comput\\w*|init|initiali\\w*|setup|build|read|write|load|sort|generation|trial|solver?|"
      "search|copy|transfer|io|comm\\w*|processing|grind|loop) time");
  if (doubtful.matches(phrase) || result_words().matches(phrase)) return Certainty::kIfMoving;
  return measured.matches(phrase) ? Certainty::kFirm : Certainty::kLikely;
}

// The last word that tells anything is the subject, as in "time step" and "residual time", except
// that what follows "time for" only says what was timed.
Meaning subject_of(const std::string& phrase, const Unit& unit) {
  static const Pattern time_words = any_word(
      "time|timer|timings?|runtime|walltime|wallclock|cputime|wall(?:$| clock| [mun]?s| total| "
      "for| per)|elapsed|took|duration|latency|"
      "secs?|seconds|[mun]secs?|(?:milli|micro|nano)seconds|ticks|(?:clock|cpu) cycles");
  static const Pattern preposition = any_word("for|to|of|in|per|spent|taken|on|during");
  std::string_view head = phrase;
  for (const Span& word : preposition.captures(phrase)) {
    if (!time_words.matches(head.substr(0, word.begin))) continue;
    head = head.substr(0, word.begin);
    break;
  }
  const size_t time = end_of_last(time_words, head);
  if (end_of_last(result_words(), head) > time) return kResultMeaning;
  if (time == 0) return {};
  const bool ends_label = is_neutral(std::string(trim(head.substr(time))));
  return {.noise = NoiseKind::kTime,
          .certainty = ends_label ? certainty_of_time(phrase) : Certainty::kIfMoving,
          .unit = unit.meaning.unit ? unit.meaning.unit : time_unit_in(phrase)};
}

Meaning lesser_label(const std::string& phrase) {
  static const Pattern speed = any_word(
      "bandwidth|performance|(?:best|transfer|data|frame|update|lookup|processing|copy) rate|"
      "^(?:(?:avg|average|min|max|peak) )?rate$|parallel efficiency");
  static const Pattern time("\\b(?:ms|us|ns)$|^(?:total |elapsed )?cycles$|^cycles per ");
  static const Pattern memory = any_word(
      "rss|maxrss|resident|page faults|(?:peak|max|free) mem\\w*|mem\\w* (?:use\\w*|usage)");
  static const Pattern process("\\b(?:pid|process id|job id)$");
  if (speed.matches(phrase)) return rate_meaning(Certainty::kIfMoving);
  if (time.matches(phrase)) return {.noise = NoiseKind::kTime, .unit = time_unit_in(phrase)};
  if (memory.matches(phrase)) return {.noise = NoiseKind::kMemory};
  if (process.matches(phrase)) return {.noise = NoiseKind::kProcess};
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

Unit unit_at(std::string_view after) {
  static const Pattern shape(
      R"((?i)^\s*[(\[]?(?:(?:clock|cpu|milli|micro|nano|[mb]illion|[kmg]|\w+-precision) |% ?)?)"
      R"([a-zµμ][a-z^\d-]*(?:(?:/| / | per )[a-z]+)*[)\]]?)");
  static const Pattern time(
      "^(?:s|[mun]s|[mun]?secs?|(?:milli|micro|nano)? ?seconds?|millis|minutes|(?:clock )?ticks|"
      "clocks|(?:clock|cpu) cycles|percent cpu)(?: per .*)?$|^cycles per ");
  static const Pattern problem_time("^(?:fs|ps|days?|years?|[kmg]?yr)$");
  const std::vector<Span> found = shape.captures(after);
  if (found.empty()) return {};
  const std::string_view rest = trim(after.substr(found[0].end));
  if (rest.starts_with('=') || rest.starts_with(':')) return {};  // the next value's label

  const std::string phrase = phrase_of(found[0].of(after));
  Meaning meaning = problem_time.matches(phrase) ? kResultMeaning : rate_in(phrase);
  if (meaning.is_unknown() && time.matches(phrase)) {
    meaning = {.noise = NoiseKind::kTime, .unit = time_unit_in(phrase)};
  }
  return meaning.is_unknown() ? Unit{} : Unit{found[0].end, meaning};
}

// Straight after most words, "(s)" is a plural.
Unit unit_in_label(std::string_view label) {
  static const Pattern seconds(
      R"((?i)(?:\[s\]|(?:\s|\b(?:t|cpu|gpu|total|setup|solve))\(s\))[\s:=]*$)");
  if (!seconds.matches(label)) return {};
  return {.meaning = {.noise = NoiseKind::kTime, .unit = TimerUnit::kSeconds}};
}

Meaning meaning_of_label(const std::string& phrase, const Unit& unit) {
  static const Pattern finished("\\b(?:took|takes|(?:\\w+ed|done|complete|ran) (?:.* )?in)$");
  if (unit.meaning.is_result || is_problem_time(phrase)) return kResultMeaning;
  if (unit.meaning.noise == NoiseKind::kTime && finished.matches(phrase)) {
    const Certainty certainty = phrase.ends_with("took") ? Certainty::kFirm : Certainty::kLikely;
    return {.noise = NoiseKind::kTime, .certainty = certainty, .unit = unit.meaning.unit};
  }
  const Meaning subject = subject_of(phrase, unit);
  if (const Meaning rate = rate_in(phrase); !rate.is_unknown()) {
    if (subject.is_result && !contains(phrase, "steps per")) return subject;
    return rate.noise && unit.meaning.certainty == Certainty::kFirm ? unit.meaning : rate;
  }
  if (subject.is_result) return subject;
  if (unit.meaning.noise == NoiseKind::kRate) return unit.meaning;
  if (subject.noise) return subject;
  return unit.meaning.noise ? unit.meaning : lesser_label(phrase);
}

Meaning meaning_of_heading(std::string_view text) {
  const std::string phrase = phrase_of(text);
  static const Pattern timings = any_word(
      "timings?|timers|times in|^times|^cpu$|^profil(?:er|ing)|(?:flat|cpu|gpu|kernel|execution) "
      "profile");
  static const Pattern toolchain("^(?:compiler?|compilation|build) (?:options|flags|settings)$");
  static const Pattern bracketed_unit("\\b(?:total|avg|min|max|mean|stdev|call) s$|^[mun]?s per ");
  if (toolchain.matches(phrase)) {
    return {.noise = NoiseKind::kToolchain, .certainty = Certainty::kFirm};
  }
  static const Pattern announcement("^(?:start\\w*|begin\\w*|running|measuring|using|entering)\\b");
  if (announcement.matches(phrase)) return {};
  // "Timing results" heads times; "Results and timings" heads both.
  if (phrase.ends_with("timing results")) return {.noise = NoiseKind::kTime};
  const Meaning meaning = meaning_of_label(phrase, unit_in_label(text));
  if (mentions_result(phrase) && meaning.noise != NoiseKind::kRate) return kResultMeaning;
  if (!meaning.is_unknown()) return meaning;
  const bool is_time = timings.matches(phrase) || bracketed_unit.matches(phrase);
  return is_time ? Meaning{.noise = NoiseKind::kTime} : Meaning{};
}

bool mentions_result(const std::string& phrase) {
  return result_words().matches(phrase) || is_problem_time(phrase);
}

bool is_neutral(const std::string& phrase) {
  static const Pattern words(
      "^(?: ?\\b(?:min|max|minimum|maximum|avg|average|mean|median|best|worst|std|dev|stddev|stdev|"
      "total|overall|cpu|user|sys|system|is|was|of|or|and|used|time|clock|per \\w+|percent|[mun]?s|"
      "[mun]?secs?|(?:milli|micro|nano)?seconds)\\b)*$");
  return words.matches(phrase);
}

bool is_count_or_index(std::string_view before, std::string_view after) {
  static const Pattern index(
      R"((?i)(?:\b(?:thread|rank|step|iter|iteration|kernel|run|trial|level|loop|phase|pass|test|)"
      R"(device|gpu|stage|round|worker|frame|epoch) +#?|[#\[])$)");
  static const Pattern count(
      R"((?i)^ (?:mpi |openmp )?(?:iterations?|iters|steps?|timesteps|runs?|trials|threads?|)"
      R"(ranks?|tasks?|procs|process(?:es|ors)|elements|points|calls|loops|times|repetitions)\b)");
  static const Pattern assigned(R"([:=]\s*$)");
  return index.matches(before) || (count.matches(after) && !assigned.matches(before));
}

}  // namespace assay
