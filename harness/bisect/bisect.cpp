#include "bisect/bisect.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "bisect/bundle/bundle.h"
#include "bisect/bundle/reduce.h"
#include "bisect/inquiry.h"
#include "os/interrupt.h"
#include "rules/selection.h"

namespace assay::bisect {
namespace {

// Adds the names of the modes in which to look for the fault to `wanted`.
Plan plan_for(const Project& project, const BisectRequest& request, Words& wanted) {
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
  // Naming a performance mode also brings the compared modes into the plan, but --slowdown is only
  // about the modes that were named.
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

}  // namespace

Answers run_bisect(const Project& project, const BisectRequest& request,
                   const BisectListener& listener) {
  if (request.bundle) check_bundle_folder(*request.bundle, request.slowdown);
  if (request.reduce) require_reducer();
  Words wanted;
  const Plan plan = plan_for(project, request, wanted);
  listener.progress("building and running both sides");
  Lab lab(plan, {.runner = listener.runner},
          ScratchUse{request.slowdown ? FileLock::Kind::kExclusive : FileLock::Kind::kShared});
  Bench bench(lab, 0);
  Inquiry inquiry(bench, wanted, request.slowdown, listener.progress);
  const Answers& answers = inquiry.answers();
  const auto print = [&](const std::string& text) { listener.print(answers.secrets.hidden(text)); };
  print(render_fault(answers));
  if (!inquiry.known()) return answers;

  const std::vector<Question> named =
      request.questions.empty() ? inquiry.questions_that_apply() : request.questions;
  std::set asked(named.begin(), named.end());
  if (request.bundle) asked.insert({Question::kCause, Question::kFlag, Question::kPass});
  for (const Question question : asked) {
    inquiry.ask(question);
    print(render_answer(answers, question));
  }
  if (request.bundle) inquiry.bundle(*request.bundle);
  if (request.reduce) inquiry.reduce(request.seconds);
  print(render_ending(answers));
  return answers;
}

int status_of(const Answers& answers) {
  const auto lacks = [&](const char* what) {
    return std::ranges::count(answers.skipped, what, &Skipped::by) > 0;
  };
  if (lacks("bundle") || lacks("reduce")) return kStatusTrouble;
  return answers.has_answer() ? kStatusOk : kStatusFailed;
}

}  // namespace assay::bisect
