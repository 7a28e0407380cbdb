// Finds the golden files of one rule's cases.
#pragma once

#include <map>
#include <set>
#include <string>

#include "rules/cases.h"
#include "rules/mode_yaml.h"
#include "rules/project_files.h"

namespace assay {

// Who matched a file, and how.
struct GoldenClaim {
  std::string benchmark;
  std::string name;  // with its folder, and the case's values
  bool is_glob = false;
  bool has_variable = false;
};

// By path, for all of a project's rules.
using GoldenClaims = std::map<std::string, GoldenClaim>;

class GoldenFinder {
 public:
  // `file` is that of the rule.
  GoldenFinder(std::string rule, std::string file, const ProjectFiles& files, GoldenClaims& claims,
               Mistakes& mistakes)
      : rule_(std::move(rule)),
        file_(std::move(file)),
        files_(files),
        claims_(claims),
        mistakes_(mistakes) {}

  // Sets the mode's golden files, with what LLVM's conventions imply. A mode that is skipped
  // only keeps others from taking its files.
  void bind(const Case& one, const ModeDraft& draft, Mode& mode);

  // After the last case: a name that found a file for none of them is a mistake.
  void check_all_found(bool has_cases) const;

 private:
  struct Use {
    GoldenKey key;
    bool is_found = false;
  };

  GoldenFiles find(const Case& one, const GoldenKey& key, const std::string& folder);
  std::set<std::string> matches_of(const std::string& folder, const std::string& glob) const;
  void claim(const std::string& path, const GoldenClaim& claim, const Location& where);

  std::string rule_;
  std::string file_;
  const ProjectFiles& files_;
  GoldenClaims& claims_;
  Mistakes& mistakes_;
  bool has_told_of_overlap_ = false;
  std::map<std::pair<int, std::string>, Use> uses_;  // by line and output
};

}  // namespace assay
