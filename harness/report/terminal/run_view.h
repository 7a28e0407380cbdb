// Chooses what the terminal shows of a run, as its results come in. A small run of one candidate
// gets a line for each result. Several candidates get a grid, and a large run only what needs
// attention, and of those that failed alike only the first. The groups at the end have them all.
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

  // What to print now. The results of one mode must come together.
  std::string add(std::span<const Result> results);

  // The rest, down to the summary. The report may hold results that were never added.
  enum class Groups { kAtTheEnd, kShownBefore };
  std::string finish(const Report& report, Groups groups = Groups::kAtTheEnd);

 private:
  using Cause = std::pair<Verdict, std::string>;

  bool is_brief() const { return is_large_ || has_grid_; }
  bool deserves_a_line(const Result& result) const;
  std::string show_briefly(const Result& result);
  void sum_up(const Result& result, bool warnings_only);
  std::string render_unshown(const Report& report) const;

  Columns columns_;
  Palette palette_;
  bool has_grid_;
  bool is_large_;
  std::set<ResultName> shown_;
  std::map<Cause, size_t> causes_;            // by signature, or by the reason of a skip
  std::map<std::string_view, size_t> lines_;  // by the word that they begin with
  std::set<std::pair<WarningKind, std::string>> warnings_shown_;
  std::set<std::string> suggestions_shown_;
  std::string last_evidence_;
  std::string last_candidate_;
  Digest remarks_;
};

}  // namespace assay
