// Ends the commands of an assay that was killed. See os/watchdog.h.
#include <unistd.h>

#include <csignal>

#include "os/watchdog.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  // What ends assay's terminal or job must leave this one time for its work.
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) std::signal(signal, SIG_IGN);
  char nothing = 0;
  while (::read(STDIN_FILENO, &nothing, 1) > 0) {
  }
  assay::end_abandoned_commands(argv[1]);
}
