#include "execute/logs.h"

#include "base/text.h"
#include "os/files.h"

namespace assay {
namespace {

constexpr size_t kLogLines = 12;

}  // namespace

std::string log_of(const Capture& capture) {
  const std::string errors = read_tail(capture.folder / kStderr, kLogLines);
  return errors.empty() ? read_tail(capture.folder / kStdout, kLogLines / 2) : errors;
}

// A compiler's first error matters more than its last.
std::string build_log_of(const fs::path& log) {
  if (!fs::exists(log)) return "";
  std::string start(1 << 16, '\0');
  start.resize(FileSource(log).read(start));
  std::string tail = without_colours(read_tail(log, kLogLines));
  start = without_colours(start);
  for (const std::string_view line : split_lines(start)) {
    if (!contains(lower_case(line), "error:")) continue;
    const std::string first = one_line(line);
    return contains(tail, first) ? tail : first + "\n…\n" + read_tail(log, kLogLines - 2);
  }
  return tail;
}

}  // namespace assay
