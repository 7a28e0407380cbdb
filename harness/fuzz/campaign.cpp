#include "fuzz/campaign.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <random>
#include <set>

#include "base/parallel.h"
#include "bisect/bundle/reduce.h"
#include "fuzz/campaign_text.h"
#include "fuzz/examine.h"
#include "judge/suspicions.h"
#include "model/signature.h"
#include "os/checksum.h"
#include "os/interrupt.h"
#include "run/benchmark_run.h"

namespace assay::fuzz {
namespace {

constexpr int64_t kSeedLimit = int64_t{1} << 31;

int random_seed() {
  std::random_device device;
  return std::uniform_int_distribution<int>(1, kSeedLimit / 2)(device);
}

bool is_candidates_fault(const Result& result) {
  return result.verdict == Verdict::kMismatch || result.verdict == Verdict::kCandidateFailed ||
         result.verdict == Verdict::kKnownFailure;
}

// The verdicts after `unproven` all mean that the sides agree, except for a known failure. They
// differ only about baselines and pins, and a seed has no baseline and no pin that says it must
// fail.
bool shows_agreement(const Result& result) {
  return result.verdict > Verdict::kUnproven && !is_candidates_fault(result);
}

// Returns nothing if the seed has shown of each candidate whether it is right or wrong.
std::optional<std::string> why_discarded(const std::vector<Result>& results) {
  for (const Result& result : results) {
    if (!shows_agreement(result) && !is_candidates_fault(result) &&
        result.verdict != Verdict::kSkipped) {
      const std::string word(name_of(result.verdict));
      const std::string signature = signature_of(result).value_or(word);
      return signature.starts_with(word) ? signature : word + ": " + signature;
    }
  }
  const bool any_ran =
      std::ranges::any_of(results, [](auto& one) { return one.verdict != Verdict::kSkipped; });
  return any_ran ? std::nullopt : std::optional<std::string>("skipped");
}

// A checksum of the reference's program and outputs.
std::string fingerprint_of(BenchmarkRun& run) {
  Checksum checksum;
  for (const ModeJudge& mode : run.judge().modes()) mode.add_fingerprint(checksum);
  return checksum.hex();
}

class Campaign {
 public:
  Campaign(const Project& project, const CampaignRequest& request, const CampaignListener& listener)
      : request_(request),
        listener_(listener),
        outcome_{request.first_seed ? *request.first_seed : random_seed()},
        seeds_(project, request.rule, request.run, outcome_.first_seed,
               std::min(kSeedLimit,
                        outcome_.first_seed + (request.count ? *request.count : kSeedLimit))),
        findings_(request.out, request.rule + "\n" + seeds_.first_plan().reference().variant.name),
        examiner_(seeds_.first_plan(), findings_,
                  [&](const Finding& finding) { listener.print(render_new_finding(finding)); }) {}

  CampaignOutcome run() {
    std::set<int> left_over;
    for (const Side& side : seeds_.first_plan().candidates()) {
      if (side.unavailable) outcome_.unavailable[side.variant.name] = *side.unavailable;
      for (const int seed : findings_.pending(side.variant.name)) left_over.insert(seed);
    }
    listener_.print(render_start(seeds_.first_plan(), request_.rule, outcome_.first_seed));
    try {
      seeds_.add_left_over({left_over.begin(), left_over.end()});
      parallel_for(request_.run.jobs, request_.run.jobs, [&](size_t) { work(); });
    } catch (const Interrupted&) {
      // What was found is on the disk.
    }
    outcome_.seconds = seconds_spent();
    outcome_.findings = findings_.all();
    if (fingerprints_.size() == 1 && fingerprinted_ > 1 && findings_.count() == 0) {
      outcome_.discarded_for["unproven: same-output; every seed gave the same program and output"] =
          fingerprinted_;
      outcome_.discarded += fingerprinted_;
    }
    return outcome_;
  }

 private:
  double seconds_spent() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void work() {
    try {
      while (!has_failed_ && seconds_spent() < request_.seconds.value_or(HUGE_VAL)) {
        throw_if_interrupted();
        const std::optional<Seed> seed = seeds_.next();
        if (!seed) return;
        const std::optional<std::string> discarded = try_seed(*seed);
        if (!seed->is_left_over) count(discarded);
      }
    } catch (...) {
      has_failed_ = true;
      throw;
    }
  }

  // Returns why the seed was discarded, if it was.
  std::optional<std::string> try_seed(const Seed& seed) {
    BenchmarkRun run(*seed.batch->lab, seed.index);
    try {
      run.check();
      if (run.needs_recheck()) run.recheck();
    } catch (const std::runtime_error& error) {
      run.give_up(one_line(error.what(), 600));
    }
    std::vector<Result> results = run.judge().results_or_errors();
    settle_suspicions(results, {});
    std::optional<std::string> discarded = why_discarded(results);
    std::set<std::string> judged;
    for (const Result& result : results) {
      if (shows_agreement(result) || is_candidates_fault(result)) judged.insert(*result.candidate);
    }
    std::erase_if(results, std::not_fn(is_candidates_fault));
    if (results.empty() && !discarded && !have_seeds_differed_)
      note_fingerprint(fingerprint_of(run));
    if (results.empty() && !seed.is_left_over) return discarded;

    for (const Result& result : results) findings_.mark_pending(*result.candidate, seed.number());
    const fs::path inputs = run.bench().inputs(seed.batch->plan.reference().variant)->folder();
    size_t bugs = 0;
    for (const Result& result : results) bugs += examiner_.examine(seed, result, inputs) ? 1 : 0;
    for (const std::string& candidate : judged) findings_.clear_pending(candidate, seed.number());
    return bugs > 0 ? std::nullopt : std::optional<std::string>("undefined behaviour");
  }

  // A generator that ignores its seed tries one program, however long it runs. So the seeds that
  // pass are compared until two of them differ.
  void note_fingerprint(const std::string& fingerprint) {
    const std::lock_guard lock(mutex_);
    ++fingerprinted_;
    fingerprints_.insert(fingerprint);
    have_seeds_differed_ = fingerprints_.size() > 1;
  }

  void count(const std::optional<std::string>& discarded) {
    constexpr size_t kMostReasons = 50;
    const std::lock_guard lock(mutex_);
    ++outcome_.tried;
    if (discarded) {
      auto& reasons = outcome_.discarded_for;
      ++outcome_.discarded;
      ++reasons[reasons.size() < kMostReasons || reasons.contains(*discarded) ? *discarded
                                                                              : "other reasons"];
    }
    outcome_.seconds = seconds_spent();
    listener_.progress(describe_counts(outcome_, findings_.count()));
  }

  const CampaignRequest& request_;
  const CampaignListener& listener_;
  CampaignOutcome outcome_;
  Seeds seeds_;
  FindingsFolder findings_;
  Examiner examiner_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<bool> has_failed_ = false;
  std::atomic<bool> have_seeds_differed_ = false;
  std::mutex mutex_;
  std::set<std::string> fingerprints_;
  uint64_t fingerprinted_ = 0;
};

void reduce(Finding& finding, const CampaignRequest& request, const CampaignListener& listener) {
  const std::string bundle = bundle_of(finding);
  if (bundle.empty()) {
    finding.why_not_reduced = "it has no bundle";
    return;
  }
  const auto lock = FileLock::try_take(bundle, FileLock::Kind::kExclusive);
  if (!lock) {
    finding.why_not_reduced = "another campaign is at it";
    return;
  }
  listener.progress("reducing " + finding.folder.string());
  try {
    finding.reduction = bisect::reduce_bundle(bundle, request.seconds_to_reduce, request.run.jobs);
  } catch (const bisect::Unanswered& unanswered) {
    finding.why_not_reduced = unanswered.what();
  } catch (const Interrupted&) {
    finding.why_not_reduced = "interrupted";
  }
}

}  // namespace

CampaignOutcome run_campaign(const Project& project, const CampaignRequest& request,
                             const CampaignListener& listener) {
  if (request.seconds_to_reduce) bisect::require_reducer();
  catch_interrupts();
  CampaignOutcome outcome = Campaign(project, request, listener).run();
  for (Finding& finding : outcome.findings) {
    if (request.seconds_to_reduce && !finding.is_pinned && !was_interrupted())
      reduce(finding, request, listener);
  }
  return outcome;
}

int status_of(const CampaignOutcome& outcome) {
  if (!std::ranges::all_of(outcome.findings, &Finding::is_pinned)) return kStatusFailed;
  return outcome.tried == 0 || 2 * outcome.discarded > outcome.tried ? kStatusTrouble : kStatusOk;
}

}  // namespace assay::fuzz
