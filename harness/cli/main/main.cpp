#include <csignal>
#include <exception>
#include <new>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/parser.h"
#include "model/verdict.h"
#include "os/interrupt.h"

int main(int argc, char** argv) {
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
