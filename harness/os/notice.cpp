#include "os/notice.h"

#include <unistd.h>

#include <string>

#include "base/text.h"

namespace assay {

void print_notice(std::string_view message) {
  // On a terminal it takes the place of the progress line.
  const std::string line = std::string(::isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "") +
                           "assay: " + printable(message) + "\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line.data(), line.size());
}

}  // namespace assay
