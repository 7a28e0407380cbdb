#include "bisect/bisect.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "bisect/bundle/bundle.h"
#include "bisect/probe/find_fault.h"
#include "bisect/questions/questions.h"
#include "os/interrupt.h"
#include "rules/selection.h"

namespace assay::bisect {
namespace {

Plan plan_for(const Project& project, const Request& request, Words& wanted) {
  if (request.run.against && request.run.candidates)
    fail("--against has its own candidate; choose the toolchain with --reference");
  Plan plan = make_plan(project, request.run);
  if (plan.benchmarks.size() != 1)
    fail("that matches {}; name one", count_of(plan.benchmarks.size(), "benchmark"));
  if (plan.candidates().size() != 1)
    fail("bisect needs one candidate, and there are {}; name it with --candidate",
         plan.candidates().size());
  catch_interrupts();
  probe_variants(plan);
  const Benchmark& picked = plan.benchmarks.front();
  // A performance mode has brought the compared ones with it, whose speed was not asked about.
  std::set<ModeName> known;
  for (const Mode& mode : picked.modes) known.insert({picked.name, mode.name});
  const std::set<ModeName> named = select_modes(known, request.run.benchmarks);
  std::string why_none = "it has no timed mode; give one 'purpose: performance' or 'purpose: both'";
  for (const Mode& mode : picked.modes) {
    if (mode.is_supporting) continue;
    if (request.slowdown && !(mode.is_timed() && named.contains({picked.name, mode.name})))
      continue;
    const auto skipped = plan.skip_reason(mode, 0);
    if (!skipped) wanted.push_back(mode.name);
    why_none = skipped.value_or("");
  }
  if (wanted.empty()) fail("{} cannot be bisected: {}", picked.name, why_none);
  return plan;
}

std::vector<Question> questions_for(const Case& known) {
  const FaultKind kind = known.fault.kind;
  std::vector<Question> questions = {Question::kCause, Question::kFlag, Question::kFile,
                                     Question::kFunction, Question::kPass};
  if (kind == FaultKind::kSlowdown) std::erase(questions, Question::kCause);
  const bool on_gpu = known.reference.recipe.variant.gpu && known.candidate.recipe.variant.gpu;
  if (on_gpu && kind != FaultKind::kBuild && kind != FaultKind::kSlowdown)
    questions.push_back(Question::kLaunch);
  return questions;
}

class Inquiry {
 public:
  Inquiry(Prober& prober, Answers& answers) : prober_(prober), answers_(answers) {}

  void ask(Question question) {
    attempt(std::string(name_of(question)), [&] {
      switch (question) {
        case Question::kCause:
          answers_.cause = find_cause(prober_);
          break;
        case Question::kFlag:
          answers_.flag = find_flags(prober_);
          break;
        case Question::kFile:
          answers_.file = culprits("").answer;
          break;
        case Question::kFunction:
          answers_.function = find_functions(prober_, culprits(kNeedsFile));
          break;
        case Question::kPass:
          answers_.pass = find_pass(prober_, culprits(kNeedsFile));
          break;
        case Question::kLaunch:
          answers_.launch = find_launch(prober_);
          break;
      }
    });
  }

  void bundle(const std::string& folder) {
    attempt("bundle", [&] {
      refuse_echoed_toolchain(prober_);
      answers_.bundle = write_bundle(prober_, culprits(kNeedsFile), folder);
    });
  }

 private:
  static constexpr const char* kNeedsFile = "the file is not known";

  void attempt(const std::string& by, const std::function<void()>& work) {
    if (was_interrupted()) return answers_.skipped.push_back({by, "interrupted"});
    try {
      prober_.show(by);
      work();
    } catch (const Unanswered& unanswered) {
      answers_.skipped.push_back({by, unanswered.what()});
    } catch (const Interrupted&) {
      answers_.skipped.push_back(
          {by, prober_.doing() == by ? "interrupted" : "interrupted at " + prober_.doing()});
    }
    answers_.builds = prober_.builds();
  }

  // Searched for once. If that fails, the reason is given once too, and later only `otherwise`.
  const Culprits& culprits(const std::string& otherwise) {
    if (culprits_) return *culprits_;
    if (std::exchange(has_searched_, true)) throw Unanswered(otherwise);
    return culprits_.emplace(find_files(prober_));
  }

  Prober& prober_;
  Answers& answers_;
  std::optional<Culprits> culprits_;
  bool has_searched_ = false;
};

}  // namespace

Answers run_bisect(const Project& project, const Request& request, const Listener& listener) {
  if (request.bundle) check_bundle_folder(*request.bundle, request.slowdown);
  Words wanted;
  const Plan plan = plan_for(project, request, wanted);
  Answers answers = {.benchmark = plan.benchmarks.front().name,
                     .reference = plan.reference().variant.name,
                     .candidate = plan.candidates().front().variant.name};
  listener.progress("building and running both sides");
  Lab lab(plan, {.runner = listener.runner},
          ScratchUse{request.slowdown ? FileLock::Kind::kExclusive : FileLock::Kind::kShared});
  Bench bench(lab, 0);
  ProbeBuilder builder(bench);
  answers.secrets = builder.secrets();
  const auto print = [&](const std::string& text) {
    listener.print(builder.secrets().hidden(text));
  };
  const std::unique_ptr<Case> known = find_fault(builder, wanted, request.slowdown);
  if (!known) {
    answers.description = fmt::format(
        "{} {} {}", answers.candidate,
        request.slowdown ? "is not surely slower than" : "agrees with", answers.reference);
    print(render_fault(answers));
    return answers;
  }
  answers.mode = known->mode().name;
  answers.fault = known->fault.kind;
  answers.description = known->fault.description;
  print(render_fault(answers));

  Prober prober(builder, *known, listener.progress);
  Inquiry inquiry(prober, answers);
  const std::vector<Question>& asked =
      request.questions.empty() ? questions_for(*known) : request.questions;
  for (const Question question : std::set(asked.begin(), asked.end())) {
    inquiry.ask(question);
    print(render_answer(answers, question));
  }
  if (request.bundle) inquiry.bundle(*request.bundle);
  print(render_ending(answers));
  return answers;
}

int status_of(const Answers& answers) {
  if (std::ranges::count(answers.skipped, "bundle", &Skipped::by) > 0) return kStatusTrouble;
  return answers.has_answer() ? kStatusOk : kStatusFailed;
}

}  // namespace assay::bisect
