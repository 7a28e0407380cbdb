// The files that a mode declares as outputs, in one variant's copy of the source.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/capture.h"
#include "model/rule.h"
#include "os/tree.h"

namespace assay {

class OutputFiles {
 public:
  OutputFiles(const Source& source, const std::vector<OutputRule>& rules,
              std::filesystem::path copy)
      : source_(source), rules_(rules), copy_(std::move(copy)) {}

  // Relative to the copy.
  std::set<std::string> present() const;

  // So that one from the source, or from an earlier run, is never taken for a result.
  void remove() const;

  uint64_t bytes() const;

  // Copies them into `folder` and adds them to `outputs`. Returns why the side fails instead.
  std::optional<std::string> collect(const std::filesystem::path& folder, Outputs& outputs) const;

 private:
  // Relative to the copy.
  std::vector<std::string> matches(const OutputRule& rule,
                                   FolderLinks links = FolderLinks::kPassOver) const;
  std::optional<std::string> match_only_behind_link(const OutputRule& rule) const;
  std::string name_of(const OutputRule& rule, const std::string& match) const;
  std::optional<std::string> problem_with(const std::string& match) const;

  const Source& source_;
  const std::vector<OutputRule>& rules_;
  std::filesystem::path copy_;
};

}  // namespace assay
