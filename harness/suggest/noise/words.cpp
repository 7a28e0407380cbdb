#include "suggest/noise/words.h"

#include <map>
#include <utility>

namespace assay {
namespace {

// clang-format off
constexpr std::pair<Vocabulary, const char*> kWordTable[] = {
    // What is computed. These outweigh the rest.
    {Vocabulary::kResult,       "energy|energies|resid\\w*|checksums?|crc\\w*|hash|digest|errors?|err|r?norms?|sums?|mass|"
                                "temp|temperature|press|pressure|velocity|density|loss|accuracy|results?|solution|"
                                "counts?|calls|diff|difference|values?|size|seed|stress|entropy|matrix bandwidth|"
                                "version|distance|dt|time ?steps?"},
    {Vocabulary::kProblemTime,  "simulated|physical|virtual time|timeout|lifetime|half life|period|maturity|fs|ps|years?|"
                                "(?:model|final|stop|decay|relaxation|arrival|travel|rise|settling|waiting|at) time|"
                                "time (?:averaged|series|constant|scale|limit|interval|of flight)"},
    {Vocabulary::kPhysicalRate, "(?:[kcmun]?m|met(?:er|re)s?|k?g|mol|rad|k|j|l|errors?) per (?:s|sec|second|min|hour|day)"},
    {Vocabulary::kVerdict,      "passed|failed|success\\w*"},
    {Vocabulary::kCounted,      "iter\\w*|steps|number|num|threads|ranks|found|converged"},

    // Times.
    {Vocabulary::kTime,         "time|timer|timings?|runtime|walltime|wallclock|cputime|wall(?:$| clock| [mun]?s| total)|"
                                "elapsed|took|duration|latency|overhead|[mun]?secs?|(?:milli|micro|nano)?seconds|ticks|"
                                "(?:clock|cpu) cycles"},
    {Vocabulary::kMeasuredTime, "elapsed|wall\\w*|cputime|runtime|timer|took|time (?:taken|spent|used|in sec\\w*)|"
                                "(?:cpu|gpu|user|system|real|clock|exec\\w*|kernel) time"},
    {Vocabulary::kDoubtfulTime, "sim|simulation|start|end|initial|current|step"},
    {Vocabulary::kTimeHeading,  "timings?|timers|^times|^cpu$|^profil(?:er|ing)|(?:total|avg|min|max|call) s$|^[mun]?s per"},
    {Vocabulary::kPreposition,  "for|to|of|in|per|spent|taken|on|during"},
    {Vocabulary::kNeutral,      "min|max|minimum|maximum|avg|average|mean|median|best|std|dev|stddev|total|overall|cpu|"
                                "user|sys|system|is|was|of|or|and|used|time|clock|per \\w+|percent|[mun]?s|[mun]?secs?|"
                                "\\w*seconds"},
    {Vocabulary::kTimed,        "t|\\w*time|wall|cpu|gpu|total|setup|solve|kernel|copy"},

    // Rates.
    {Vocabulary::kWorkRate,     "(?:[kmgt]?i? ?(?:b|bytes?|bits?|flops?|ops?)|it|iter\\w*|\\w*steps|\\w{3,}[^s ]s) per "
                                "(?:s|sec|second|[mu]s)|(?:tau|ns|ps) per day|[kmgt] ?flops?|fps|[kmg]?teps|[mg]l?ups|"
                                "mops|mips|speed ?up|fom|figure of merit"},

    // Units.
    {Vocabulary::kNanoseconds,  "ns|nsecs?|nano ?seconds?"},
    {Vocabulary::kMicroseconds, "us|usecs?|micro ?seconds?"},
    {Vocabulary::kMilliseconds, "ms|msecs?|milli ?seconds?"},
    {Vocabulary::kSeconds,      "s|secs?|seconds?"},
    {Vocabulary::kTicks,        "(?:clock )?ticks|clocks|(?:clock|cpu) cycles"},
    {Vocabulary::kProblemUnit,  "fs|ps|days?|years?|[kmg]?yr"},
    {Vocabulary::kBytes,        "[kmg]i? ?b|[kmg] ?bytes"},

    // The process, the machine and the toolchain.
    {Vocabulary::kOwnMemory,    "(?:max)?rss|resident|pages|(?:program|process|virtual) size|(?:peak|max\\w*|free) (?:mem\\w*|d?ram)|"
                                "^(?:\\w{1,5} )?mem\\w* (?:use\\w*|usage)$|(?:mem\\w*|d?ram) (?:\\w+ )?(?:available|free)"},
    {Vocabulary::kProcess,      "(?:pid|process id|job id)$"},
    {Vocabulary::kNotAHost,     "^(?:pass\\w*|fail\\w*|ok|yes|no|true|false|nan|inf|cpu|gpu|device|host|the|an|all|one)$"},
    {Vocabulary::kDateOfRun,    "date|time|timestamp|start\\w*|end\\w*|finish\\w*|run|today"},
    {Vocabulary::kDateOfBuild,  "compil\\w*|built|build"},
    {Vocabulary::kVersion,      "(?:version|ver|revision|release)$"},
    {Vocabulary::kToolchainHeading, "^(?:compiler?|compilation|build) (?:options|flags|settings)$"},

    // The parts of a sentence, and the choice of a timer.
    {Vocabulary::kAnnouncement, "^(?:start\\w*|begin\\w*|running|measuring|using)"},
    {Vocabulary::kIndex,        "thread|rank|step|iter|iteration|kernel|run|trial|level|loop|phase|pass|test|device|gpu"},
    {Vocabulary::kCount,        "iterations?|iters|\\w*steps?|runs?|trials|threads?|ranks?|tasks?|proc\\w*|elements|"
                                "points|calls|times"},
    {Vocabulary::kComputation,  "kernel|comput\\w*|solve\\w*|loop"},
    {Vocabulary::kWhole,        "total|elapsed|wall|runtime|execution"},
    {Vocabulary::kSideTask,     "init\\w*|setup|read|write|load|io|alloc\\w*|copy|per"},
};
// clang-format on

}  // namespace

const Pattern& words(Vocabulary kind) {
  static const std::map<Vocabulary, Pattern> patterns = [] {
    std::map<Vocabulary, Pattern> all;
    for (const auto& [key, list] : kWordTable)
      all.emplace(key, std::string("\\b(?:") + list + ")\\b");
    return all;
  }();
  return patterns.at(kind);
}

std::string any_of_words(Vocabulary kind) { return words(kind).source(); }

}  // namespace assay
