#include "fuzz/examine.h"

#include <algorithm>

#include "base/json.h"
#include "bisect/triage.h"
#include "judge/pins.h"
#include "model/signature.h"
#include "os/interrupt.h"
#include "os/tree.h"

namespace assay::fuzz {
namespace {

using bisect::Inquiry;

uint64_t size_of_tree(const fs::path& folder) {
  uint64_t size = 0;
  for (const std::string& name :
       is_present(folder) ? list_tree(folder) : std::vector<std::string>()) {
    if (fs::is_regular_file(folder / name)) size += fs::file_size(folder / name);
  }
  return size;
}

// One seed and one candidate, built anew as `assay bisect` does it.
class SeedInquiry {
 public:
  SeedInquiry(const Seed& seed, const Result& result)
      : plan_(plan_for(seed, result)), lab_(plan_, {}), bench_(lab_, 0) {
    try {
      inquiry_.emplace(bench_, std::vector{result.mode}, false, [](const std::string&) {});
      if (!inquiry_->known()) why_none_ = "the fault did not show again";
    } catch (const Error& error) {
      why_none_ = error.what();
    }
  }

  // Null if the fault did not show again.
  Inquiry* get() { return why_none_.empty() ? &*inquiry_ : nullptr; }
  const std::string& why_none() const { return why_none_; }

 private:
  static Plan plan_for(const Seed& seed, const Result& result) {
    const Plan& whole = seed.batch->plan;
    Side candidate = *std::ranges::find(whole.candidates(), result.candidate.value_or(""),
                                        [](auto& side) { return side.variant.name; });
    candidate.number = 1;
    Plan plan = {whole.project,
                 whole.suite,
                 whole.request,
                 {whole.benchmarks[seed.index]},
                 {whole.reference(), candidate}};
    plan.request.jobs = 1;  // the other workers have the other cores
    return plan;
  }

  Plan plan_;
  Lab lab_;
  Bench bench_;
  std::optional<Inquiry> inquiry_;
  std::string why_none_;
};

// Whether the candidate came as far as running its program. A timeout may also be that of the
// build, so it counts only if the result has the figures of a finished build.
bool has_run_its_program(const Result& result) {
  if (!result.failure || result.candidate_build) return true;
  const Stage stage = result.failure->stage;
  return stage == Stage::kRun || stage == Stage::kExpect || stage == Stage::kOutput;
}

bool is_pinned_by_pass(const Inquiry& inquiry, const Result& result, const Bug& bug) {
  const bisect::ReproducedFault& known = *inquiry.known();
  if (!inquiry.answers().pass || known.candidate_runs.empty()) return false;
  const Capture& run = known.candidate_runs.front();
  const Check checked = known.expected.check(run, known.policy());
  return std::ranges::any_of(known.mode().pins_for(*result.candidate, inquiry.answers().pass->name),
                             [&](const Pin& pin) {
                               return pin_covers(pin, run, checked, bug.signature,
                                                 known.expected.first, known.mode().check);
                             });
}

// Asks the remaining questions, writes the bundle and answers.json into `example`, and returns the
// answers as text.
std::string ask_the_rest(Inquiry& inquiry, const fs::path& example) {
  const bisect::Answers& answers = inquiry.answers();
  std::string text = render_fault(answers);
  for (const bisect::Question question : inquiry.questions_that_apply()) {
    inquiry.ask(question);
    text += render_answer(answers, question);
  }
  inquiry.bundle(example / "bundle");
  bisect::Answers moved = answers;
  if (moved.bundle) moved.bundle = "bundle";
  write_file(example / "answers.json", json_text(to_json(moved)));
  return text + render_ending(moved);
}

}  // namespace

Examiner::Examiner(const Plan& plan, FindingsFolder& findings,
                   std::function<void(const Finding&)> on_new)
    : findings_(findings), on_new_(std::move(on_new)) {
  for (const Side& side : plan.candidates()) passes_[side.variant.name];
}

bool Examiner::examine(const Seed& seed, const Result& result, const fs::path& inputs) {
  Bug bug = {*result.candidate, signature_of(result).value_or("")};
  Occurrence occurrence = {result.verdict == Verdict::kKnownFailure, size_of_tree(inputs),
                           seed.number()};
  std::optional<SeedInquiry> again;
  if (Inquiry* const inquiry =
          has_run_its_program(result) ? again.emplace(seed, result).get() : nullptr) {
    inquiry->triage(passes_.at(bug.candidate));
    throw_if_interrupted();
    const auto& cause = inquiry->answers().cause;
    if (cause && cause->acquits_compiler) return false;
    const Triage triage = triage_of(inquiry->answers());
    if (!result.failure) std::tie(bug.cause, bug.pass) = std::tie(triage.cause, triage.pass);
    occurrence.is_pinned = occurrence.is_pinned || is_pinned_by_pass(*inquiry, result, bug);
  }
  if (!findings_.note(bug, occurrence)) return true;

  const auto draft = findings_.new_draft();
  const fs::path example = draft->path() / "example";
  make_folders(example);
  if (is_present(inputs)) copy_tree(inputs, example / "inputs");
  if (!again) again.emplace(seed, result);
  const std::string answers =
      again->get() ? ask_the_rest(*again->get(), example) : again->why_none() + "\n";
  throw_if_interrupted();
  const Plan& plan = seed.batch->plan;
  const std::string command = fmt::format(
      "fuzz {} --seed {} --count 1 --candidate {}{} --out {}",
      shell_quote(plan.benchmarks[seed.index].rule), seed.number(), shell_quote(bug.candidate),
      plan.reference_flag(), shell_quote(findings_.folder().string()));
  write_file(example / "README.txt",
             plan.secrets_of(plan.benchmarks[seed.index])
                 .hidden(fmt::format("{}\n{}\n\n{}\nTo try it again, in the project: assay {}\n",
                                     bug.signature, result.reason, answers, command)));
  if (const auto finding = findings_.keep(bug, occurrence, example)) on_new_(*finding);
  return true;
}

}  // namespace assay::fuzz
