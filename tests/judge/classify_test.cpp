#include "judge/classify.h"

#include <gtest/gtest.h>

#include "judge/result.h"

namespace assay {
namespace {

// What was observed, as letters: the reference or the candidate Failed, the Rerun, Current or
// Baseline comparison disagreed, and so on. By default two sides and a baseline all agree.
Observation observed(std::string_view letters) {
  const auto has = [&](char letter) { return letters.find(letter) != std::string_view::npos; };
  Observation seen = {.reference = "ref",
                      .candidate = "new",
                      .current = Comparison{.agree = !has('C')},
                      .baseline = Comparison{.agree = !has('B')}};
  if (has('s')) seen.skipped = "not today";
  if (has('F')) seen.reference_failure = {"crashed"};
  if (has('f')) seen.candidate_failure = {"crashed"};
  if (has('R')) seen.rerun = Comparison{.agree = false};
  if (has('h')) seen.hidden = HiddenOutput{.reason = "no number"};
  if (has('d')) seen.bad_baseline = "damaged";
  if (has('m')) seen.pin = {Verdict::kMismatch, {}, "a bug"};
  if (has('x')) seen.pin = {Verdict::kCandidateFailed, {}, "a bug"};
  if (has('a')) seen.candidate.reset();
  if (has('p')) seen.compared = false;
  if (has('n') || has('d') || has('p')) seen.baseline.reset();
  if (has('a') || has('f') || has('p')) seen.current.reset();
  return seen;
}

TEST(Classify, TheFirstRowThatAppliesIsTheVerdict) {
  const std::pair<const char*, const char*> rows[] = {
      {"sFfRChd", "skipped"},
      {"FfRChd", "reference-failed"},
      {"fRhd", "candidate-failed"},
      {"RChd", "unstable"},
      {"RB", "unstable"},
      {"Chd", "mismatch"},
      {"CB", "mismatch"},
      {"hd", "hidden-output"},
      {"hB", "hidden-output"},
      {"d", "bad-baseline"},
      {"B", "baseline-drift"},
      {"n", "no-baseline"},
      {"", "pass"},
      {"a", "pass"},
      {"aB", "baseline-drift"},
      {"an", "no-baseline"},
      {"anR", "unstable"},
      {"p", "pass"},
      {"ph", "hidden-output"},
      {"pf", "candidate-failed"},
      // A pin covers exactly its verdict, and the reference is still checked.
      {"mC", "known-failure"},
      {"mCn", "known-failure"},
      {"xf", "known-failure"},
      {"mf", "candidate-failed"},
      {"xC", "mismatch"},
      {"mF", "reference-failed"},
      {"mCR", "unstable"},
      {"mCh", "hidden-output"},
      {"xfd", "bad-baseline"},
      {"mCB", "baseline-drift"},
      {"m", "unexpected-pass"},
      {"x", "unexpected-pass"},
      {"mB", "unexpected-pass"},
      {"mh", "hidden-output"},
      {"xp", "pass"},
      {"xpf", "known-failure"},
  };
  for (const auto& [letters, verdict] : rows) {
    const Observation seen = observed(letters);
    EXPECT_EQ(name_of(classify(seen)), verdict) << letters;
    EXPECT_NE(reason_for(classify(seen), seen), "") << letters;
  }
}

TEST(Classify, TheReferenceIsRunAgainOnlyWhenThatCouldChangeTheVerdict) {
  for (const char* letters : {"C", "B", "mC", "an", "xfn", "xfB"})
    EXPECT_TRUE(needs_rerun(observed(letters))) << letters;
  for (const char* letters : {"", "n", "a", "FC", "fB", "CR", "anh", "p", "s"})
    EXPECT_FALSE(needs_rerun(observed(letters))) << letters;
}

TEST(Classify, WhoMovedIsWhoLeftTheBaseline) {
  EXPECT_EQ(who_moved({true, false}), Moved::kCandidate);
  EXPECT_EQ(who_moved({false, true}), Moved::kReference);
  EXPECT_EQ(who_moved({false, false}), Moved::kBoth);
  EXPECT_EQ(who_moved({true, true}), std::nullopt);
}

int status_under(Verdict verdict, const Gates& gates = {}, bool has_candidate = true) {
  return status_of(verdict, has_candidate, gates);
}

TEST(Classify, EachVerdictHasItsStatus) {
  const int statuses[] = {0, 2, 1, 1, 1, 1, 1, 1, 1, 1, 3, 0, 0, 0};
  for (size_t i = 0; i < std::size(statuses); ++i)
    EXPECT_EQ(status_under(static_cast<Verdict>(i)), statuses[i]) << i;
  EXPECT_EQ(status_under(Verdict::kBaselineDrift, {.allow_drift = true}), 0);
  EXPECT_EQ(status_under(Verdict::kNoBaseline, {.require_baseline = true}), 1);
  EXPECT_EQ(status_under(Verdict::kNoBaseline, {}, false), 1);
}

}  // namespace
}  // namespace assay
