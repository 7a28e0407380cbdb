#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "base/json.h"
#include "baseline/refresh_json.h"
#include "baseline/review.h"
#include "cli/baseline.h"
#include "os/interrupt.h"

namespace assay {
namespace {

struct ReviewArguments {
  std::vector<std::string> benchmarks;
  std::optional<std::string> run;
  std::optional<std::string> markdown;
};

// Nothing at the end of input.
std::optional<std::string> ask(Console& console, const std::string& prompt) {
  console.print("    " + prompt + " ");
  std::string answer;
  const bool answered = static_cast<bool>(std::getline(std::cin, answer));
  throw_if_interrupted();
  return answered ? std::optional<std::string>(trim(answer)) : std::nullopt;
}

// Asks what to do with one refresh, and does it. Returns false if the user quits.
bool ask_about(const Refresh& refresh, const Refresher& refresher, Console& console) {
  while (true) {
    const std::string answer =
        lower_case(ask(console, "[a]ccept, [s]kip, see [m]ore, [q]uit?").value_or("q"));
    if (answer == "q" || answer == "quit") return false;
    if (answer == "s" || answer == "skip") return true;
    if (answer == "m" || answer == "more") console.print(refresher.details(refresh));
    if (answer != "a" && answer != "accept") continue;
    const std::string why = ask(console, "Why?").value_or("");
    if (why.empty()) {
      console.print("    A refresh needs a reason.\n");
      continue;
    }
    const auto outcome = refresher.accept(
        {why, ask(console, "Alternatives rejected (optional):").value_or("")}, refresh.key);
    console.print(outcome.decision_file
                      ? printable("    saved, and logged in " + *outcome.decision_file) + "\n"
                      : render_refresh_line(outcome.refreshes.front(), console.palette()));
    return true;
  }
}

void ask_about_each(const std::vector<Refresh>& refreshes, const Refresher& refresher,
                    Console& console) {
  console.print(render_review_overview(refreshes, console.palette()));
  for (const Refresh& refresh : refreshes) {
    if (refresh.kind == RefreshKind::kUnchanged) continue;
    console.print(render_refresh(refresh, console.palette()));
    if (refresh.would_change() && !ask_about(refresh, refresher, console)) return;
  }
}

// Names the run that was reviewed. It may not be the one that the user has in mind, such as a
// nightly run with another --state.
std::string runs_read_for(const std::vector<Refresh>& refreshes) {
  std::set<std::string> runs;
  for (const Refresh& refresh : refreshes) runs.insert(refresh.run);
  if (runs.empty()) return "";
  return printable(
      fmt::format(", by the run {}{}", *runs.rbegin(), runs.size() > 1 ? " and earlier ones" : ""));
}

int review_action(const ReviewArguments& arguments, const Globals& globals) {
  discard_old_output(arguments.markdown);
  Console console(globals, arguments.markdown == "-");
  const Project project = find_project(globals.state);
  const Refresher refresher(project, arguments.benchmarks, arguments.run,
                            {.golden = GoldenUse::kReview});
  const std::vector<Refresh> refreshes = refresher.review();
  if (arguments.markdown) write_output(*arguments.markdown, render_review_markdown(refreshes));
  console.write_json(to_json(refreshes));

  const bool interactive = ::isatty(STDIN_FILENO) != 0 && ::isatty(STDOUT_FILENO) != 0 &&
                           !arguments.markdown && !globals.json;
  if (interactive) {
    ask_about_each(refreshes, refresher, console);
  } else {
    console.print(render_review(refreshes, console.palette()));
  }
  const auto changing =
      static_cast<uint64_t>(std::ranges::count_if(refreshes, &Refresh::would_change));
  if (changing == 0) {
    console.print("no baseline would change" + runs_read_for(refreshes) + "\n");
  } else if (!interactive) {
    std::vector<std::string> words = {"baseline", "accept"};
    std::ranges::copy(arguments.benchmarks, std::back_inserter(words));
    if (arguments.run) words.insert(words.end(), {"--run", *arguments.run});
    if (std::ranges::any_of(refreshes, [](auto& one) { return !one.golden.empty(); }))
      words.emplace_back("--write-golden");
    console.print(fmt::format("\n{} would change\nnext: {} --why '…'\n",
                              count_of(changing, "baseline"),
                              printable(project.command(to_string(Command{.words = words})))));
  }
  return kStatusOk;
}

}  // namespace

Subcommand baseline_review_command() {
  const auto arguments = std::make_shared<ReviewArguments>();
  return {"review",
          "Show what accepting would change; on a terminal, ask",
          {{"BENCHMARK", "", "Names or globs; all by default", &arguments->benchmarks},
           {"--run", "ID", "The run; by default the latest with the benchmark", &arguments->run},
           {"--markdown", "FILE", "Write the review for a pull request", &arguments->markdown}},
          [arguments](const Globals& globals) { return review_action(*arguments, globals); }};
}

}  // namespace assay
