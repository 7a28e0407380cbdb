// The folder of findings. Campaigns on several machines may share it, so each change to it is one
// rename, and a campaign replaces only the examples that it has made itself:
//
//   NAME/seed-N/       the smallest example: README.txt, answers.json, inputs/ and bundle/,
//                      and the empty file `pinned` if a pin covered it
//   .pending/HASH-N    a seed on which a candidate failed, and which has not been looked into yet
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "bisect/answers.h"
#include "os/files.h"

namespace assay::fuzz {

// What makes two failures the same bug. Only a wrong answer has a cause and a pass here.
struct Bug {
  std::string candidate;
  std::string signature;
  std::string cause;
  std::string pass;

  auto operator<=>(const Bug&) const = default;
};

// One seed that shows a bug. The one that sorts first is the best example: unpinned, and then with
// the smallest inputs.
struct Occurrence {
  bool is_pinned = false;
  uint64_t size = 0;  // of its inputs
  int seed = 0;

  auto operator<=>(const Occurrence&) const = default;
};

// One distinct bug, with the seeds that showed it in this campaign.
struct Finding {
  Bug bug;
  std::vector<int> seeds;
  fs::path folder;
  bool is_pinned = true;              // in each of its seeds
  bool is_new = true;                 // this campaign has made its folder
  bool had_only_pinned = false;       // all its examples from earlier campaigns were pinned
  std::optional<Occurrence> example;  // that this campaign has put there
  std::optional<bisect::Reduction> reduction;
  std::string why_not_reduced;
};

// May be used from several threads.
class FindingsFolder {
 public:
  // `subject` tells apart the rules and references that share the folder.
  FindingsFolder(const fs::path& out, std::string subject);

  // Adds the seed to the bug's finding. Returns whether it would be the best example so far.
  bool note(const Bug& bug, const Occurrence& occurrence);

  // An empty folder, in which to put an example together.
  std::unique_ptr<TemporaryFolder> new_draft() const;

  // Makes the draft the bug's example, unless a better one has come meanwhile. Returns the finding
  // if this call made its folder, so that each finding is announced once.
  std::optional<Finding> keep(const Bug& bug, const Occurrence& occurrence, const fs::path& draft);

  // A seed is pending while it is looked into, so that the next campaign takes it up if this one is
  // killed.
  void mark_pending(const std::string& candidate, int seed) const;
  void clear_pending(const std::string& candidate, int seed) const;
  std::vector<int> pending(const std::string& candidate) const;

  const fs::path& folder() const { return out_; }

  // The findings that have a folder. Unpinned ones come first, and then those with more seeds.
  std::vector<Finding> all() const;
  size_t count() const;

 private:
  std::string pending_stem(const std::string& candidate) const;

  fs::path out_;
  std::string subject_;
  mutable std::mutex mutex_;
  std::map<Bug, Finding> findings_;
};

// The folder of the finding's bundle, preferably from an example that was not pinned. Empty if it
// has none.
std::string bundle_of(const Finding& finding);

}  // namespace assay::fuzz
