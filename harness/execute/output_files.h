// The files that a mode declares as outputs, in one variant's copy of the source.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/capture.h"
#include "model/rule.h"
#include "os/tree.h"
#include "os/tree_state.h"

namespace assay {

class OutputFiles {
 public:
  OutputFiles(const Source& source, const std::vector<OutputRule>& rules,
              std::filesystem::path copy)
      : source_(source), rules_(rules), copy_(std::move(copy)) {}

  // Sees to it that a file from the source, or from an earlier run, is never taken for a result.
  // One that is named is removed. One that a glob matches may be an input, so it stays, and counts
  // only if this run writes it.
  void begin_run();

  uint64_t bytes() const;

  // Copies them into `folder` and adds them to `outputs`. Returns why the side fails instead.
  std::optional<std::string> collect(const std::filesystem::path& folder, Outputs& outputs) const;

 private:
  std::set<std::string> present() const;
  void note(const std::string& match);
  bool is_left_over(const std::string& match) const;
  // Relative to the copy.
  std::vector<std::string> matches(const OutputRule& rule,
                                   FolderLinks links = FolderLinks::kPassOver) const;
  std::optional<std::string> match_only_behind_link(const OutputRule& rule) const;
  std::string name_of(const OutputRule& rule, const std::string& match) const;
  std::optional<std::string> problem_with(const std::string& match) const;

  const Source& source_;
  const std::vector<OutputRule>& rules_;
  std::filesystem::path copy_;
  std::map<std::string, std::vector<TreeEntry>> before_;  // what the globs matched
};

}  // namespace assay
