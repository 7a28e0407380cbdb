#include "bisect/inquiry.h"

#include <algorithm>
#include <utility>

#include "bisect/bundle/bundle.h"
#include "bisect/bundle/reduce.h"
#include "bisect/probe/find_fault.h"
#include "os/interrupt.h"

namespace assay::bisect {
namespace {

constexpr const char* kNeedsFile = "the file is not known";

}  // namespace

void KnownPasses::add(const PassAnswer& answer) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(answers_, answer.name, &PassAnswer::name) == 0) answers_.push_back(answer);
}

PassAnswer KnownPasses::pass_of(Prober& prober) {
  const Culprits culprits = likely_files(prober);
  size_t tried = 0;
  if (auto answer = try_from(tried, prober, culprits)) return *answer;
  // Only one thread searches at a time, since the pass that it finds may spare the waiting threads
  // their searches.
  const std::lock_guard lock(searching_);
  if (auto answer = try_from(tried, prober, culprits)) return *answer;
  PassAnswer answer = find_pass(prober, culprits);
  add(answer);
  return answer;
}

std::optional<PassAnswer> KnownPasses::try_from(size_t& tried, Prober& prober,
                                                const Culprits& culprits) {
  std::unique_lock lock(mutex_);
  const std::vector untried(answers_.begin() + static_cast<ptrdiff_t>(tried), answers_.end());
  tried = answers_.size();
  lock.unlock();
  auto answer = untried.empty() ? std::nullopt : find_known_pass(prober, culprits, untried);
  if (answer) answer->file = culprits.units.front().name;
  return answer;
}

Inquiry::Inquiry(Bench& bench, const std::vector<std::string>& modes, bool slowdown,
                 Progress progress)
    : builder_(bench), known_(find_fault(builder_, modes, slowdown)) {
  const Plan& plan = builder_.plan();
  answers_ = {.benchmark = bench.benchmark().name,
              .reference = plan.reference().variant.name,
              .candidate = plan.candidates().front().variant.name,
              .secrets = builder_.secrets()};
  if (!known_) {
    answers_.description =
        fmt::format("{} {} {}", answers_.candidate,
                    slowdown ? "is not surely slower than" : "agrees with", answers_.reference);
    return;
  }
  answers_.mode = known_->mode().name;
  answers_.fault = known_->fault.kind;
  answers_.description = known_->fault.description;
  prober_.emplace(builder_, *known_, std::move(progress));
}

std::vector<Question> Inquiry::questions_that_apply() const {
  const FaultKind kind = known_->fault.kind;
  std::vector<Question> questions = {Question::kCause, Question::kFlag, Question::kFile,
                                     Question::kFunction, Question::kPass};
  if (kind == FaultKind::kSlowdown) std::erase(questions, Question::kCause);
  const bool on_gpu = known_->reference.recipe.variant.gpu && known_->candidate.recipe.variant.gpu;
  if (on_gpu && kind != FaultKind::kBuild && kind != FaultKind::kSlowdown)
    questions.push_back(Question::kLaunch);
  return questions;
}

void Inquiry::ask(Question question) {
  if (!asked_.insert(question).second) return;
  attempt(std::string(name_of(question)), [&] {
    switch (question) {
      case Question::kCause:
        answers_.cause = find_cause(*prober_, [&] { return varying_builds(); });
        break;
      case Question::kFlag:
        require_repeatable_builds();
        answers_.flag = find_flags(*prober_);
        break;
      case Question::kFile:
        answers_.file = culprits("").answer;
        break;
      case Question::kFunction:
        require_repeatable_builds();
        answers_.function = find_functions(*prober_, culprits(kNeedsFile));
        break;
      case Question::kPass:
        require_repeatable_builds();
        answers_.pass = find_pass(*prober_, culprits(kNeedsFile));
        break;
      case Question::kLaunch:
        answers_.launch = find_launch(*prober_);
        break;
    }
  });
}

void Inquiry::triage(KnownPasses& passes) {
  ask(Question::kCause);
  asked_.insert(Question::kPass);
  const Cause cause = answers_.cause ? answers_.cause->cause : Cause::kToolchain;
  if (cause != Cause::kToolchain && cause != Cause::kRounding) return;
  attempt("pass", [&] { answers_.pass = passes.pass_of(*prober_); });
}

void Inquiry::bundle(const std::string& folder) {
  attempt("bundle", [&] {
    if (answers_.cause && answers_.cause->acquits_compiler)
      throw Unanswered(
          "the program has undefined behaviour, so this is no bug to report; mend that first");
    refuse_echoed_toolchain(*prober_);
    answers_.bundle = write_bundle(*prober_, culprits(kNeedsFile), answers_, folder);
  });
}

void Inquiry::reduce(std::optional<double> seconds) {
  if (!answers_.bundle) return;
  attempt("reduce", [&] {
    answers_.reduction = reduce_bundle(*answers_.bundle, seconds, builder_.plan().request.jobs);
  });
}

void Inquiry::attempt(const std::string& by, const std::function<void()>& work) {
  if (was_interrupted()) return answers_.skipped.push_back({by, "interrupted"});
  try {
    prober_->show(by);
    work();
  } catch (const Unanswered& unanswered) {
    answers_.skipped.push_back({by, unanswered.what()});
  } catch (const Interrupted&) {
    // A command's own time limit is for that command to handle.
    if (!was_interrupted()) throw;
    answers_.skipped.push_back(
        {by, prober_->doing() == by ? "interrupted" : "interrupted at " + prober_->doing()});
  }
  answers_.builds = prober_->builds();
}

// The files are searched for only once. If that fails, the first caller gets the reason, and later
// callers get the shorter `otherwise`.
const Culprits& Inquiry::culprits(const std::string& otherwise) {
  if (culprits_) return *culprits_;
  if (std::exchange(has_searched_, true)) throw Unanswered(otherwise);
  return culprits_.emplace(find_files(*prober_));
}

const std::optional<std::string>& Inquiry::varying_builds() {
  if (!std::exchange(has_built_again_, true)) varying_builds_ = nondeterministic_build(*prober_);
  return varying_builds_;
}

// A search that compiles anew needs a compiler that repeats itself. The search for files does not,
// since it only links the objects that it has.
void Inquiry::require_repeatable_builds() {
  if (varying_builds())
    throw Unanswered(
        "the candidate's code varies from build to build, so a search would find only chance");
}

}  // namespace assay::bisect
