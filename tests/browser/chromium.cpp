#include "browser/chromium.h"

#include <unistd.h>

#include <cstdlib>

#include "base/text.h"
#include "os/files.h"
#include "os/process.h"

namespace assay::testing {
namespace {

// The answer travels percent-encoded in an attribute, which the dump of the page does not alter.
constexpr std::string_view kDriver = R"(<script>
const $ = (selector) => document.querySelector(selector);
const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
const texts = (selector) => shown(selector).map((e) => e.textContent);
const cell = (label, candidate) => [...document.querySelectorAll(".cell")].find((e) =>
    e.parentNode.firstChild.textContent === label && e.firstChild.textContent === candidate);
const type = (text) => {{ $("#search").value = text; $("#search").dispatchEvent(new Event("input")); }};
const back = () => new Promise((done) => {{ addEventListener("popstate", done, {{once: true}}); history.back(); }});
addEventListener("load", () => setTimeout(async () => {{
  const answer = await (async () => {{ {} }})();
  document.body.dataset.answer = encodeURIComponent(JSON.stringify(answer ?? null));
}}));
</script></body>)";

Json answer_in(std::string_view dump) {
  constexpr std::string_view kOpening = "<body data-answer=\"";
  const size_t start = dump.find(kOpening);
  if (start == std::string_view::npos) return nullptr;
  std::string text;
  for (size_t i = start + kOpening.size(); dump.at(i) != '"'; i += dump[i] == '%' ? 3 : 1) {
    text += dump[i] == '%'
                ? static_cast<char>(std::stoi(std::string(dump.substr(i + 1, 2)), nullptr, 16))
                : dump[i];
  }
  return Json::parse(text);
}

}  // namespace

std::string find_chromium() {
  const char* path = std::getenv("PATH");
  for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
    for (const std::string_view folder : split(path ? path : "", ':')) {
      const fs::path program = fs::path(folder) / name;
      if (access(program.c_str(), X_OK) == 0) return program;
    }
  }
  return "";
}

Visit visit_page(const std::string& page, const std::string& script, const std::string& fragment) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "report.html";
  write_file(file, replace_all(page, "</body>", fmt::format(kDriver, script)));
  Process browser = {
      .arguments = {find_chromium(), "--headless", "--disable-gpu", "--disable-quic",
                    "--no-first-run", "--disable-background-networking",
                    "--disable-component-update", "--disable-sync",
                    "--user-data-dir=" + (folder.path() / "profile").string(),
                    "--enable-logging=stderr", "--window-size=1200,900", "--dump-dom",
                    "--virtual-time-budget=10000", "file://" + file.string() + fragment},
      .env = {{"PATH", std::getenv("PATH")}, {"HOME", folder.path().string()}},
      .stdout_file = folder.path() / "dump",
      .stderr_file = folder.path() / "log",
      .timeout = 120};
  // Chromium's sandbox refuses to start as root.
  if (geteuid() == 0) browser.arguments.emplace_back("--no-sandbox");
  write_file(browser.stdout_file, "");
  write_file(browser.stderr_file, "");
  const Exit exit = run_process(browser);

  constexpr uint64_t kLargest = 100'000'000;
  const std::string log = read_file(browser.stderr_file, kLargest);
  EXPECT_TRUE(exit.exited_with(0)) << exit.description << "\n" << log;
  Visit seen = {.answer = answer_in(read_file(browser.stdout_file, kLargest))};
  for (const std::string_view line : split_lines(log)) {
    if (contains(line, ":CONSOLE")) seen.console.emplace_back(line);
  }
  return seen;
}

Json act_on(const std::string& page, const std::string& script, const std::string& fragment) {
  const Visit seen = visit_page(page, script, fragment);
  EXPECT_EQ(seen.console, std::vector<std::string>());
  return seen.answer;
}

}  // namespace assay::testing
