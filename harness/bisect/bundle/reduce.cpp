#include "bisect/bundle/reduce.h"

#include <algorithm>

#include "base/text.h"
#include "bisect/bundle/script.h"
#include "bisect/probe/prober.h"
#include "os/host.h"
#include "os/process.h"

namespace assay::bisect {
namespace {

constexpr const char* kReducer = "cvise";
constexpr std::string_view kOriginal = ".orig";

std::string source_in(const fs::path& folder) {
  std::vector<std::string> names = list_folder(folder);
  std::erase_if(names, [&](const std::string& name) {
    return name == kBundleScript || name == kBundleReadme || name.ends_with(kOriginal) ||
           !fs::is_regular_file(folder / name);
  });
  if (names.size() != 1)
    throw Unanswered(
        "each side has a source of its own, and a reducer would only make the two differ");
  return names.front();
}

uint64_t lines_in(std::string_view text) {
  const auto lines = split_lines(text);
  return static_cast<uint64_t>(
      std::ranges::count_if(lines, [](auto line) { return !trim(line).empty(); }));
}

}  // namespace

void require_reducer() {
  if (!find_program(kReducer, caller_environment()))
    fail("--reduce needs C-Vise, and there is no '{0}' on the PATH; Debian's package is {0}",
         kReducer);
}

Reduction reduce_bundle(const std::string& folder, std::optional<double> seconds, size_t jobs) {
  const std::string name = source_in(folder);
  const fs::path source = fs::path(folder) / name;
  const std::string script = fs::absolute(fs::path(folder) / kBundleScript);
  const std::string original = read_file(source, kLargestObject);
  // C-Vise works on a copy, so that the bundle never holds a source that has not been checked.
  const TemporaryFolder scratch;
  const fs::path place = scratch.path() / "source";
  replace_file(place / name, original);
  Process process = {.arguments = {kReducer, "--n", std::to_string(jobs), "--tidy",
                                   "--skip-key-off", script, name},
                     .env = caller_environment(),
                     .folder = place,
                     .stdout_file = scratch.path() / "log",
                     .stderr_file = scratch.path() / "log",
                     .timeout = seconds.value_or(1e9)};
  process.env["TMPDIR"] = scratch.path();
  if (is_fortran(name)) process.arguments.insert(process.arguments.begin() + 1, "--not-c");
  const Exit exit = run_process(process);
  if (!exit.exited_with(0) && exit.kind != Exit::Kind::kTimedOut)
    throw Unanswered(fmt::format("C-Vise {}: {}", exit.description,
                                 one_line(read_tail(process.stdout_file, 3), 300)));
  process.arguments = {script};
  process.timeout = Limits().timeout;
  if (!run_process(process).exited_with(0))
    throw Unanswered(
        "what C-Vise left did not pass the test again, so it may have undefined behaviour; the "
        "source is as it was");
  const std::string reduced = read_file(place / name, kLargestObject);
  if (const fs::path kept = source.string() + std::string(kOriginal); !is_present(kept))
    replace_file(kept, original);
  replace_file(source, reduced);
  return {.file = source,
          .lines_before = lines_in(original),
          .lines = lines_in(reduced),
          .is_finished = exit.exited_with(0),
          .is_checked = contains(read_file(script, kLargestObject), kSanitizedRun)};
}

}  // namespace assay::bisect
