#include "cli/report_files.h"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/json.h"
#include "base/text.h"
#include "model/rule.h"
#include "model/run_status.h"
#include "model/speed_change.h"
#include "os/file.h"
#include "report/ci/junit.h"
#include "report/ci/lit.h"
#include "report/html/html.h"
#include "report/markdown/markdown.h"
#include "report/news.h"
#include "store/formats/report_json.h"
#include "store/history.h"

namespace assay {
namespace {

void check_writable(const std::string& file) {
  std::error_code ignored;
  if (file.empty() || fs::is_directory(file, ignored))
    fail("cannot write '{}': it is not a file's name", file);
  if (file == "-" || (fs::exists(file, ignored) && !fs::is_regular_file(file, ignored))) return;
  if (::access(file.c_str(), W_OK) == 0) return;
  fs::path folder = fs::absolute(file).parent_path();
  while (!fs::exists(folder, ignored) && folder.has_relative_path()) folder = folder.parent_path();
  if (!fs::is_directory(folder)) fail("cannot write {}: {} is not a folder", file, folder.string());
  if (!file.starts_with("/dev/") && ::access(folder.c_str(), W_OK) != 0) fail_on("write", file);
}

Json news_json(const Report& report, const News& news) {
  Json json;
  for (const NewsList& list : news.lists) {
    std::vector<size_t> results;
    Json names = Json::array();
    for (const NewsItem& item : list.items) {
      results.insert(results.end(), item.results.begin(), item.results.end());
      for (const ResultName& name : item.gone) names.push_back(to_json(name));
    }
    std::ranges::sort(results);
    for (const size_t i : results) names.push_back(to_json(report.results[i].name()));
    json[replace_all(name_of(list.kind), " ", "_")] = std::move(names);
  }
  return json;
}

bool is_lit_folder(const std::optional<std::string>& lit) { return lit && lit->ends_with('/'); }

}  // namespace

std::vector<Option> ReportFiles::with_page_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--html", "FILE", "Write a page that needs no network", &html},
              {"--junit", "FILE", "Write JUnit XML", &junit},
              {"--markdown", "FILE", "Write a summary for a pull request or a CI job", &markdown}});
  return own;
}

std::vector<Option> ReportFiles::with_options(std::vector<Option> own) {
  own = with_page_options(std::move(own));
  own.push_back(
      {"--lit", "FILE", "Write LLVM lit's JSON; with DIR/, a file for each variant", &lit});
  return own;
}

bool ReportFiles::takes_stdout() const {
  return html == "-" || junit == "-" || markdown == "-" || lit == "-";
}

std::vector<std::string> ReportFiles::destinations(const Globals& globals) const {
  std::vector<std::string> files;
  for (const auto& file : {globals.json, html, junit, markdown, lit}) {
    if (file) files.push_back(*file);
  }
  return files;
}

void ReportFiles::check(const Globals& globals) const {
  std::set<std::string> taken;
  for (const std::string& file : destinations(globals)) {
    check_writable(file == lit && is_lit_folder(lit) ? file + "VARIANT.json" : file);
    if (!taken.insert(file).second && file != "/dev/null")
      fail("two reports would be written to '{}'", file);
  }
}

void ReportFiles::discard_old(const Globals& globals,
                              const std::vector<std::string>& inputs) const {
  for (const auto& file : {globals.json, html, junit, markdown}) discard_old_output(file, inputs);
  if (!is_lit_folder(lit)) discard_old_output(lit, inputs);
}

void ReportFiles::write(Report& report, const fs::path& root, const std::optional<fs::path>& state,
                        Console& console) const {
  set_invocation(report, {root, report.invocation.state});
  std::vector<Timeline> past;
  if (state && (html || markdown || console.wants_json()))
    past = History(*state).timelines(project_of(report), report.run, kRunsInTrend);
  if (console.wants_json())
    console.write_json(to_json(report, news_json(report, news_of(report, past))));
  write_pages(report, past);
  if (is_lit_folder(lit)) {
    for (const LitFile& file : render_lit_files(report)) write_output(*lit + file.path, file.text);
  } else if (lit) {
    write_output(*lit, render_lit(report));
  }
}

void ReportFiles::write_pages(const Report& report, const std::vector<Timeline>& past) const {
  if (html) write_output(*html, render_html(report, past));
  if (junit) write_output(*junit, render_junit(report));
  if (markdown) write_output(*markdown, render_markdown(report, past));
}

int final_status(const Report& report, Console& console) {
  const auto trouble = std::ranges::find(report.results, kStatusTrouble, &Result::status);
  if (const auto with_run = trouble_with_run(report)) {
    console.note("assay: " + *with_run);
  } else if (trouble != report.results.end()) {
    const auto count =
        static_cast<uint64_t>(std::ranges::count(report.results, kStatusTrouble, &Result::status));
    console.note(fmt::format("assay: {} could not be judged; {}: {}", count_of(count, "result"),
                             label_of(trouble->benchmark, trouble->mode), trouble->reason));
  }
  return exit_status(report);
}

}  // namespace assay
