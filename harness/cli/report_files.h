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

  // `own`, and then those for the formats.
  std::vector<Option> with_options(std::vector<Option> own);
  // Without lit's.
  std::vector<Option> with_page_options(std::vector<Option> own);

  bool takes_stdout() const;
  std::vector<std::string> destinations(const Globals& globals) const;

  // Throws now for a file that could not be written after the run.
  void check(const Globals& globals) const;

  // Empties the files that are there already, but none of `inputs`.
  void discard_old(const Globals& globals, const std::vector<std::string>& inputs = {}) const;

  // `state` is where the history is, if there is one.
  // The commands in the files start in `root`, so that they work from any folder.
  void write(Report& report, const std::filesystem::path& root,
             const std::optional<std::filesystem::path>& state, Console& console) const;

  // Only the HTML, JUnit and Markdown.
  void write_pages(const Report& report, const std::vector<Timeline>& past) const;
};

// The exit status of `run` and `merge`, with a word on why if nothing ran.
int final_status(const Report& report, Console& console);

}  // namespace assay
