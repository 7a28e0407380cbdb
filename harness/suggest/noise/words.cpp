#include "suggest/noise/words.h"

#include <map>
#include <utility>

namespace assay {
namespace {

// clang-format off
constexpr std::pair<Words, const char*> kWordTable[] = {
    // What is computed. These outweigh the rest.
    {Words::kResult,       "energy|energies|resid\\w*|checksums?|crc\\w*|hash|digest|errors?|err|r?norms?|sums?|mass|"
                           "temp|temperature|press|pressure|velocity|density|loss|accuracy|results?|solution|"
                           "counts?|calls|diff|difference|values?|size|seed|stress|entropy|matrix bandwidth|"
                           "version|distance|dt|time ?steps?"},
    {Words::kProblemTime,  "simulated|physical|virtual time|timeout|lifetime|half life|period|maturity|fs|ps|years?|"
                           "(?:model|final|stop|decay|relaxation|arrival|travel|rise|settling|waiting|at) time|"
                           "time (?:averaged|series|constant|scale|limit|interval|of flight)"},
    {Words::kPhysicalRate, "(?:[kcmun]?m|met(?:er|re)s?|k?g|mol|rad|k|j|l|errors?) per (?:s|sec|second|min|hour|day)"},
    {Words::kVerdict,      "passed|failed|success\\w*"},
    {Words::kCounted,      "iter\\w*|steps|number|num|threads|ranks|found|converged"},

    // Times.
    {Words::kTime,         "time|timer|timings?|runtime|walltime|wallclock|cputime|wall(?:$| clock| [mun]?s| total)|"
                           "elapsed|took|duration|latency|overhead|[mun]?secs?|(?:milli|micro|nano)?seconds|ticks|"
                           "(?:clock|cpu) cycles"},
    {Words::kMeasuredTime, "elapsed|wall\\w*|cputime|runtime|timer|took|time (?:taken|spent|used|in sec\\w*)|"
                           "(?:cpu|gpu|user|system|real|clock|exec\\w*|kernel) time"},
    {Words::kDoubtfulTime, "sim|simulation|start|end|initial|current|step"},
    {Words::kTimeHeading,  "timings?|timers|^times|^cpu$|^profil(?:er|ing)|(?:total|avg|min|max|call) s$|^[mun]?s per"},
    {Words::kPreposition,  "for|to|of|in|per|spent|taken|on|during"},
    {Words::kNeutral,      "min|max|minimum|maximum|avg|average|mean|median|best|std|dev|stddev|total|overall|cpu|"
                           "user|sys|system|is|was|of|or|and|used|time|clock|per \\w+|percent|[mun]?s|[mun]?secs?|"
                           "\\w*seconds"},
    {Words::kTimed,        "t|\\w*time|wall|cpu|gpu|total|setup|solve|kernel|copy"},

    // Rates.
    {Words::kWorkRate,     "(?:[kmgt]?i? ?(?:b|bytes?|bits?|flops?|ops?)|it|iter\\w*|\\w*steps|\\w{3,}[^s ]s) per "
                           "(?:s|sec|second|[mu]s)|(?:tau|ns|ps) per day|[kmgt] ?flops?|fps|[kmg]?teps|[mg]l?ups|"
                           "mops|mips|speed ?up|fom|figure of merit"},

    // Units.
    {Words::kNanoseconds,  "ns|nsecs?|nano ?seconds?"},
    {Words::kMicroseconds, "us|usecs?|micro ?seconds?"},
    {Words::kMilliseconds, "ms|msecs?|milli ?seconds?"},
    {Words::kSeconds,      "s|secs?|seconds?"},
    {Words::kTicks,        "(?:clock )?ticks|clocks|(?:clock|cpu) cycles"},
    {Words::kProblemUnit,  "fs|ps|days?|years?|[kmg]?yr"},
    {Words::kBytes,        "[kmg]i? ?b|[kmg] ?bytes"},

    // The process, the machine and the toolchain.
    {Words::kOwnMemory,    "(?:max)?rss|resident|pages|(?:program|process|virtual) size|(?:peak|max\\w*|free) (?:mem\\w*|d?ram)|"
                           "^(?:\\w{1,5} )?mem\\w* (?:use\\w*|usage)$|(?:mem\\w*|d?ram) (?:\\w+ )?(?:available|free)"},
    {Words::kProcess,      "(?:pid|process id|job id)$"},
    {Words::kNotAHost,     "^(?:pass\\w*|fail\\w*|ok|yes|no|true|false|nan|inf|cpu|gpu|device|host|the|an|all|one)$"},
    {Words::kDateOfRun,    "date|time|timestamp|start\\w*|end\\w*|finish\\w*|run|today"},
    {Words::kDateOfBuild,  "compil\\w*|built|build"},
    {Words::kVersion,      "(?:version|ver|revision|release)$"},
    {Words::kToolchainHeading, "^(?:compiler?|compilation|build) (?:options|flags|settings)$"},

    // The parts of a sentence, and the choice of a timer.
    {Words::kAnnouncement, "^(?:start\\w*|begin\\w*|running|measuring|using)"},
    {Words::kIndex,        "thread|rank|step|iter|iteration|kernel|run|trial|level|loop|phase|pass|test|device|gpu"},
    {Words::kCount,        "iterations?|iters|\\w*steps?|runs?|trials|threads?|ranks?|tasks?|proc\\w*|elements|"
                           "points|calls|times"},
    {Words::kComputation,  "kernel|comput\\w*|solve\\w*|loop"},
    {Words::kWhole,        "total|elapsed|wall|runtime|execution"},
    {Words::kAside,        "init\\w*|setup|read|write|load|io|alloc\\w*|copy|per"},
};
// clang-format on

}  // namespace

const Pattern& words(Words kind) {
  static const std::map<Words, Pattern> patterns = [] {
    std::map<Words, Pattern> all;
    for (const auto& [key, list] : kWordTable)
      all.emplace(key, std::string("\\b(?:") + list + ")\\b");
    return all;
  }();
  return patterns.at(kind);
}

std::string any_of_words(Words kind) { return words(kind).source(); }

}  // namespace assay
