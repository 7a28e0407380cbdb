#include "run/recheck.h"

#include <algorithm>

#include "base/text.h"
#include "execute/command_env.h"

namespace assay {
namespace {

bool are_set_up_alike(const Variant& one, const Variant& other, const Mode& mode) {
  constexpr std::string_view kName = "ASSAY_VARIANT";
  const std::string environment = describe_environment(one, mode);
  return environment == describe_environment(other, mode) && one.launcher == other.launcher &&
         one.revision == other.revision && one.gpu == other.gpu && !mode.mentions(kName) &&
         !contains(environment + to_string(one.launcher.value_or(Command())), kName);
}

class Recheck {
 public:
  Recheck(SideRuns& sides, ModeJudge& judge)
      : sides_(sides), judge_(judge), mode_(judge.mode()), plan_(sides.bench().lab().plan()) {}

  void run() {
    // A reference is given as many chances to go wrong as a candidate had.
    if (!reference_repeats(mode_.repeat)) return;
    std::vector<size_t> intermittent;
    for (size_t pairing = 0; pairing < plan_.pairings(); ++pairing) {
      if (classify(judge_.seen(pairing)) == Verdict::kMismatch && may_be_intermittent(pairing))
        intermittent.push_back(pairing);
    }
    if (intermittent.empty()) return;
    if (reference_repeats(kRunsIfIntermittent - 1)) {
      for (const size_t pairing : intermittent) {
        while (runs_of(pairing) < kRunsIfIntermittent) further_.push_back(run_candidate(pairing));
      }
    }
    ModeCaptures captures = judge_.captures();
    std::ranges::move(further_, std::back_inserter(captures.candidates));
    judge_.observe(std::move(captures));
    for (const size_t pairing : intermittent) take_as_reference(pairing);
  }

 private:
  // Runs the reference until it has had `reruns` further runs, and returns whether all agreed with
  // its first. They are of a second build, since the first may hold a time stamp or a random input.
  bool reference_repeats(int reruns) {
    bool repeats = true;
    while (repeats && reruns_ < reruns) {
      const SideTask task = {&mode_, &plan_.reference(), Generation::kSecond};
      Capture capture = std::move(sides_.run_all({task}, RunKind::kRerun, ++reruns_).front());
      repeats = judge_.reference_repeats(capture);
      if (!repeats || reruns_ == reruns) judge_.observe_rerun(std::move(capture));
    }
    return repeats;
  }

  // If the candidate is the reference in all but its name, and is wrong only sometimes, then the
  // reference varies too, although its ten runs happened to agree. So the wrong run counts as one
  // of the reference, and the verdict is `unstable`.
  void take_as_reference(size_t pairing) {
    const Observation& seen = judge_.seen(pairing);
    const Variant& variant = plan_.candidate(pairing)->variant;
    const ModeCaptures& captures = judge_.captures();
    if (classify(seen) != Verdict::kMismatch || seen.wrong_runs == seen.runs ||
        !have_same_executables(captures.reference, *captures.candidate(variant.name)) ||
        !are_set_up_alike(plan_.reference().variant, variant, mode_))
      return;
    const auto wrong = std::ranges::find_if(captures.candidates, [&](const Capture& run) {
      return run.variant == variant.name && !judge_.still_right(run, Role::kCandidate, pairing);
    });
    if (wrong != captures.candidates.end()) judge_.observe_rerun(*wrong);
  }

  int runs_of(size_t pairing) const {
    const std::string& variant = plan_.candidate(pairing)->variant.name;
    return judge_.seen(pairing).runs +
           static_cast<int>(std::ranges::count(further_, variant, &Capture::variant));
  }

  Capture run_candidate(size_t pairing) {
    return std::move(
        sides_.run_all({{&mode_, plan_.candidate(pairing)}}, RunKind::kRepeat, runs_of(pairing) + 1)
            .front());
  }

  // Whether the mismatch may come and go: both sides are the same program, or the candidate does
  // not repeat itself.
  bool may_be_intermittent(size_t pairing) {
    const ModeCaptures& captures = judge_.captures();
    const std::string& variant = plan_.candidate(pairing)->variant.name;
    if (have_same_executables(captures.reference, *captures.candidate(variant))) return true;
    if (judge_.seen(pairing).runs > 1) {
      return std::ranges::any_of(captures.candidates, [&](const Capture& run) {
        return run.variant == variant && !judge_.candidate_repeats(run, pairing);
      });
    }
    Capture second = run_candidate(pairing);
    if (judge_.candidate_repeats(second, pairing)) return false;
    further_.push_back(std::move(second));
    return true;
  }

  SideRuns& sides_;
  ModeJudge& judge_;
  const Mode& mode_;
  const Plan& plan_;
  int reruns_ = 0;
  std::vector<Capture> further_;  // runs of the candidates
};

}  // namespace

void recheck_mode(SideRuns& sides, ModeJudge& judge) { Recheck(sides, judge).run(); }

}  // namespace assay
