// One fault, and the questions about it. `bisect`, `triage` and `fuzz` all ask them here.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bisect/answers.h"
#include "bisect/probe/prober.h"
#include "bisect/questions/questions.h"

namespace assay::bisect {

// The passes that have been found at fault in one candidate. Trying them on a new fault takes far
// fewer probes than a search. May be used from several threads.
class KnownPasses {
 public:
  void add(const PassAnswer& answer);
  // Tries the known passes, and searches if none is at fault. Throws Unanswered.
  PassAnswer pass_of(Prober& prober);

 private:
  // Tries the known passes from the index `tried` on, and moves that index to their end.
  std::optional<PassAnswer> try_from(size_t& tried, Prober& prober, const Culprits& culprits);

  std::mutex mutex_;  // guards `answers_`
  std::mutex searching_;
  std::vector<PassAnswer> answers_;
};

// A question that cannot be answered, or that Ctrl-C cuts short, goes among the `skipped`.
class Inquiry {
 public:
  // Builds and runs both sides of the bench's plan, which has one candidate, until one of the modes
  // shows a fault. Throws an Error if the reference fails or disagrees with itself.
  Inquiry(Bench& bench, const std::vector<std::string>& modes, bool slowdown, Progress progress);

  // Null if the fault did not show; nothing can then be asked.
  const ReproducedFault* known() const { return known_.get(); }
  const Answers& answers() const { return answers_; }

  std::vector<Question> questions_that_apply() const;

  // Does nothing for a question that was asked before.
  void ask(Question question);

  // Asks for the cause and then for the pass. No pass is sought for a flaky program, a
  // nondeterministic build or undefined behaviour.
  void triage(KnownPasses& passes);

  void bundle(const std::string& folder);
  void reduce(std::optional<double> seconds);

 private:
  // Runs `work`, and records it as skipped under the name `by` if it finds no answer.
  void attempt(const std::string& by, const std::function<void()>& work);
  const Culprits& culprits(const std::string& otherwise);
  const std::optional<std::string>& varying_builds();
  void require_repeatable_builds();

  ProbeBuilder builder_;
  std::unique_ptr<ReproducedFault> known_;
  std::optional<Prober> prober_;
  Answers answers_;
  std::set<Question> asked_;
  std::optional<Culprits> culprits_;
  bool has_searched_ = false;
  bool has_built_again_ = false;
  std::optional<std::string> varying_builds_;
};

}  // namespace assay::bisect
