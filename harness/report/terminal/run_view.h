// Chooses what the terminal shows of a run, as its results come in. A small run of one candidate
// gets a line for each result. Several candidates get a grid. A large run shows only the results
// that need attention, and only the first of those that failed alike. The groups at the end count
// them all.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "report/digest.h"
#include "report/terminal/terminal.h"

namespace assay {

class RunView {
 public:
  // `labels` names each mode that will have results.
  RunView(const std::vector<std::string>& labels, const std::vector<std::string>& candidates,
          Palette palette);

  // Returns the text to print now. The results of one mode must be added together.
  std::string add(std::span<const Result> results);

  // Whether finish() prints the groups of failures.
  enum class Groups { kAtTheEnd, kShownBefore };
  // Returns the rest of the text, down to the summary. The report may hold results that were never
  // added.
  std::string finish(const Report& report, Groups groups = Groups::kAtTheEnd);

 private:
  using GroupKey = std::pair<Verdict, std::string>;

  bool is_brief() const { return is_large_ || has_grid_; }
  bool deserves_a_line(const Result& result) const;
  std::string show_briefly(const Result& result);
  // Keeps a result's caveats for the end of the run, where each is said once.
  void add_to_digest(const Result& result, bool warnings_only);
  std::string render_unshown(const Report& report) const;

  Columns columns_;
  Palette palette_;
  bool has_grid_;
  bool is_large_;
  std::set<ResultName> shown_;
  std::map<GroupKey, size_t> causes_;         // by signature, or by the reason of a skip
  std::map<std::string_view, size_t> lines_;  // by the word that they begin with
  std::set<std::pair<WarningKind, std::string>> warnings_shown_;
  std::set<std::string> suggestions_shown_;
  // The evidence shown last, and its candidate, so that the next candidate does not repeat it.
  std::string last_evidence_;
  std::string last_candidate_;
  Digest remarks_;
};

}  // namespace assay
