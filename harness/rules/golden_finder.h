// Finds the golden files of one rule's cases.
#pragma once

#include <map>
#include <set>
#include <string>

#include "rules/cases.h"
#include "rules/mode_yaml.h"
#include "rules/project_files.h"

namespace assay {

class GoldenFinder {
 public:
  // `file` is the rule's own.
  GoldenFinder(std::string file, const ProjectFiles& files, Mistakes& mistakes)
      : file_(std::move(file)), files_(files), mistakes_(mistakes) {}

  // Sets the mode's golden files, with what LLVM's conventions imply.
  void bind(const Case& one, const ModeDraft& draft, Mode& mode);

  // After the last case: a name that found a file for none of them is a mistake.
  void check_all_found(bool has_cases) const;

 private:
  // Who matched a file, and how.
  struct Claim {
    std::string case_name;
    std::string name;  // with the case's values
    bool is_glob = false;
    bool has_variable = false;
  };
  struct Use {
    GoldenKey key;
    bool is_found = false;
  };

  GoldenFiles find(const Case& one, const GoldenKey& key, const std::string& folder);
  std::set<std::string> matches_of(const std::string& folder, const std::string& glob) const;
  void claim(const std::string& path, const Claim& claim, const Location& where);

  std::string file_;
  const ProjectFiles& files_;
  Mistakes& mistakes_;
  bool has_told_of_overlap_ = false;
  std::map<std::string, Claim> claims_;              // by path
  std::map<std::pair<int, std::string>, Use> uses_;  // by line and output
};

}  // namespace assay
