#include "execute/logs.h"

#include "base/encoding.h"
#include "base/text.h"
#include "model/command.h"
#include "os/files.h"
#include "os/host.h"

namespace assay {
namespace {

constexpr size_t kLogLines = 12;

// A report would spell such a character out, and the pasted line would mean something else. Each
// stands within single quotes, which are left for a moment.
std::string with_escapes_for_bash(std::string_view line) {
  std::string escaped;
  while (!line.empty()) {
    const bool is_plain = line[0] >= ' ' && line[0] <= '~';
    const auto character = is_plain ? std::nullopt : first_character(line);
    const std::string_view piece = line.substr(0, character ? character->size : 1);
    if (is_plain || printable(piece) == piece) {
      escaped += piece;
    } else {
      for (const unsigned char byte : piece) escaped += fmt::format(R"('$'\x{:02x}'')", byte);
    }
    line.remove_prefix(piece.size());
  }
  return escaped;
}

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
  std::string tail = read_tail(log, kLogLines);
  for (const std::string_view line : split_lines(start)) {
    if (!contains(lower_case(line), "error:")) continue;
    const std::string first = one_line(line);
    return contains(tail, first) ? tail : first + "\n…\n" + read_tail(log, kLogLines - 2);
  }
  return tail;
}

std::string command_line_of(const Process& process) {
  std::string line = "(cd " + shell_quote(process.folder.string()) + " &&";
  for (const auto& [name, value] : process.env) {
    const auto own = caller_environment().find(name);
    const bool inherited = own != caller_environment().end() && own->second == value;
    if (!inherited && name != "PWD") line += fmt::format(" {}={}", name, shell_quote(value));
  }
  line += " " + to_string(Command{.words = process.arguments});
  if (!process.stdin_file.empty()) line += " < " + shell_quote(process.stdin_file.string());
  return with_escapes_for_bash(line + ")");
}

}  // namespace assay
