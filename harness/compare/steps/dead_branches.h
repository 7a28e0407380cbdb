// Keeps the search for every match in a long line from taking quadratic time.
//
// For '\d+(?:.*ms)?' RE2 reads to the end of the line after each number, to learn that no "ms"
// follows. A branch of a pattern that matches nowhere in the rest of the line can be switched off
// without changing any match, and then each search stops where its match does.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace assay {

class DeadBranches {
 public:
  DeadBranches(const re2::RE2& pattern, std::string_view line);
  ~DeadBranches();

  // A pattern with the same matches from `offset` on. Call it once a search, and never go back.
  const re2::RE2& pattern_from(size_t offset);

 private:
  struct Branch {
    size_t begin = 0;      // in the pattern's source
    size_t dead_from = 0;  // in the line
  };

  void find_branches(size_t offset);

  const re2::RE2& whole_;
  std::string_view line_;
  size_t searches_ = 0;
  std::vector<Branch> branches_;  // in the order in which they die
  size_t dead_ = 0;
  std::unique_ptr<re2::RE2> pruned_;
};

}  // namespace assay
