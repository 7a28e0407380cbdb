// The report formats that `run`, `report`, `merge` and `kernel eval` can write.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/console.h"
#include "model/report.h"
#include "model/timeline.h"

namespace assay {

struct ReportFiles {
  std::optional<std::string> html;
  std::optional<std::string> junit;
  std::optional<std::string> markdown;
  std::optional<std::string> lit;

  // Returns `own`, followed by the options that fill these fields.
  std::vector<Option> with_options(std::vector<Option> own);
  // Like with_options(), but without --lit.
  std::vector<Option> with_page_options(std::vector<Option> own);

  bool takes_stdout() const;
  std::vector<std::string> destinations(const Globals& globals) const;

  // Throws an Error for a file that cannot be written, so that this is known before the run.
  void check(const Globals& globals) const;

  // Empties the files that are there already, but none of `inputs`.
  void discard_old(const Globals& globals, const std::vector<std::string>& inputs = {}) const;

  // Writes every format that was asked for, and the JSON. `state` is the folder of the history, if
  // there is one. The commands in the files name the project `root`, so that they work from any
  // folder.
  void write(Report& report, const std::filesystem::path& root,
             const std::optional<std::filesystem::path>& state, Console& console) const;

  // Only the HTML, JUnit and Markdown.
  void write_pages(const Report& report, const std::vector<Timeline>& past) const;
};

// Returns the exit status of `run` and `merge`. If something could not be judged, a line on
// standard error says why.
int final_status(const Report& report, Console& console);

}  // namespace assay
