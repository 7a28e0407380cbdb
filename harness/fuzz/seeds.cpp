#include "fuzz/seeds.h"

#include <numeric>

namespace assay::fuzz {

Seeds::Seeds(const Project& project, const std::string& rule, const RunRequest& request,
             int64_t first, int64_t end)
    : rule_(project, rule),
      first_plan_(make_plan(project, request, rule_.with_seeds({static_cast<int>(first)}))),
      next_(first),
      end_(end) {
  if (first_plan_.candidates().empty())
    fail("there is no candidate to fuzz; name one with --candidate");
  probe_variants(first_plan_);
}

void Seeds::add_left_over(std::vector<int> seeds) {
  if (seeds.empty()) return;
  start_batch(std::move(seeds));
  is_left_over_ = true;
}

void Seeds::start_batch(std::vector<int> seeds) {
  Plan plan = first_plan_;
  plan.benchmarks = rule_.with_seeds(seeds).benchmarks;
  batch_ = std::make_shared<SeedBatch>(std::move(seeds), std::move(plan));
  batch_->lab.emplace(batch_->plan, LabOptions(), ScratchUse{.repeats = false});
  taken_ = 0;
  is_left_over_ = false;
}

std::optional<Seed> Seeds::next() {
  constexpr int64_t kSeedsForEachJob = 64;
  const std::lock_guard lock(mutex_);
  if (!batch_ || taken_ == batch_->seeds.size()) {
    const int64_t size =
        std::min(end_ - next_, kSeedsForEachJob * static_cast<int64_t>(first_plan_.request.jobs));
    if (size == 0) return std::nullopt;
    std::vector<int> seeds(static_cast<size_t>(size));
    std::iota(seeds.begin(), seeds.end(), std::exchange(next_, next_ + size));
    start_batch(std::move(seeds));
  }
  return Seed{batch_, taken_++, is_left_over_};
}

}  // namespace assay::fuzz
