// Finds the golden files of one rule's cases.
#pragma once

#include <map>
#include <set>
#include <string>

#include "rules/cases.h"
#include "rules/mode_yaml.h"
#include "rules/project_files.h"

namespace assay {

// The benchmark that first matched a golden file, and how. It is kept to notice a glob that also
// matches another benchmark's file.
struct GoldenClaim {
  std::string benchmark;
  std::string name;  // the path or glob, with its folder and the case's values
  bool is_glob = false;
  bool has_variable = false;  // the rule wrote the name with a variable
};

// The claims of all of a project's rules, by the path of the golden file.
using GoldenClaims = std::map<std::string, GoldenClaim>;

class GoldenFinder {
 public:
  // `rule` is the rule's name, and `file` its file.
  GoldenFinder(std::string rule, std::string file, const ProjectFiles& files, GoldenClaims& claims,
               Mistakes& mistakes)
      : rule_(std::move(rule)),
        file_(std::move(file)),
        files_(files),
        claims_(claims),
        mistakes_(mistakes) {}

  // Sets the mode's golden files, and the settings that an LLVM golden file implies. A mode that is
  // skipped gets none, but still claims its files.
  void bind(const Case& one, const ModeDraft& draft, Mode& mode);

  // To be called after the last case. Complains of a `golden` that found no file for any case.
  void check_all_found(bool has_cases) const;

 private:
  // Whether one `golden` key of this rule has found a file for any case so far.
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
  bool has_told_of_overlap_ = false;                 // one such mistake is enough for a rule
  std::map<std::pair<int, std::string>, Use> uses_;  // by line and output
};

}  // namespace assay
