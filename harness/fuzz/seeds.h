// Hands out seeds to the workers. They come in batches, each with a lab of its own that goes when
// its last seed is done. So memory and disk do not grow, and no worker waits for a batch to end.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "lab/lab.h"
#include "rules/rules.h"

namespace assay::fuzz {

struct SeedBatch {
  SeedBatch(std::vector<int> its_seeds, Plan its_plan)
      : seeds(std::move(its_seeds)), plan(std::move(its_plan)) {}

  std::vector<int> seeds;
  Plan plan;  // with a benchmark for each
  std::optional<Lab> lab;
};

struct Seed {
  std::shared_ptr<SeedBatch> batch;
  size_t index = 0;
  bool is_left_over = false;  // from a campaign that was cut short

  int number() const { return batch->seeds[index]; }
};

// May be used from several threads.
class Seeds {
 public:
  // Hands out the seeds from `first` up to, but not including, `end`. Throws an Error for a mistake
  // in the rule, or a variant that is unavailable.
  Seeds(const Project& project, const std::string& rule, const RunRequest& request, int64_t first,
        int64_t end);

  const Plan& first_plan() const { return first_plan_; }

  // Adds the seeds that an earlier campaign left pending. They come before all others.
  void add_left_over(std::vector<int> seeds);

  // Returns nothing once all seeds have been handed out.
  std::optional<Seed> next();

 private:
  void start_batch(std::vector<int> seeds);

  SeededRule rule_;
  Plan first_plan_;  // whose sides have been probed
  int64_t next_;
  int64_t end_;
  std::mutex mutex_;
  std::shared_ptr<SeedBatch> batch_;
  size_t taken_ = 0;
  bool is_left_over_ = false;
};

}  // namespace assay::fuzz
