// The program `assay`. It runs the command of cli/commands.h, and turns what escapes into a status.
#include <algorithm>
#include <csignal>
#include <exception>
#include <new>
#include <string_view>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/parser.h"
#include "model/verdict.h"
#include "os/interrupt.h"
#include "run/git_bisect.h"

namespace {

int status_of_command(int argc, char** argv) {
  try {
    return assay::parse_and_run(assay::assay_command(), argc, argv);
  } catch (const assay::Interrupted& interrupted) {
    if (interrupted.signal() != SIGPIPE) assay::print_error("assay: interrupted\n");
    interrupted.end_process();
  } catch (const std::bad_alloc&) {
    assay::print_error("assay: out of memory\n");
  } catch (const std::exception& error) {
    assay::print_error("assay: " + assay::printable(error.what()) + "\n");
  }
  return assay::kStatusTrouble;
}

}  // namespace

int main(int argc, char** argv) {
  const int status = status_of_command(argc, argv);
  // Git would take bad usage, or any other trouble, for a bad commit.
  const bool for_git = std::any_of(argv, argv + argc, [](std::string_view word) {
    return word == "--git-bisect" || word.starts_with("--git-bisect=");
  });
  return for_git && status == assay::kStatusTrouble ? assay::kGitSkip : status;
}
