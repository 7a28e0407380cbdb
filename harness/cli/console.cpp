#include "cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/json.h"
#include "base/text.h"
#include "os/files.h"
#include "os/interrupt.h"

namespace assay {
namespace {

bool is_terminal(int descriptor) {
  const char* term = std::getenv("TERM");
  return ::isatty(descriptor) != 0 && !(term && std::string_view(term) == "dumb");
}

bool colour_wanted() {
  const char* no_colour = std::getenv("NO_COLOR");
  return is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
}

size_t terminal_width() {
  winsize size = {};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 10 ? size.ws_col : 80;
}

void print_result(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  throw_if_interrupted();
  fail_on("write", "standard output");
}

}  // namespace

void print_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void discard_old_output(const std::optional<std::string>& destination,
                        const std::vector<std::string>& inputs) {
  if (!destination || destination == "-") return;
  for (const std::string& input : inputs) {
    if (std::error_code absent; fs::equivalent(input, *destination, absent)) return;
  }
  empty_file(*destination);
}

void write_output(const std::string& destination, std::string_view text) {
  if (destination == "-") return print_result(text);
  replace_file(destination, text);
}

void write_output(const std::string& destination,
                  const std::function<void(const WritePiece&)>& fill) {
  if (destination == "-") return fill(print_result);
  replace_file(destination, fill);
}

Console::Console(const Globals& globals, bool stdout_taken, const std::vector<std::string>& inputs)
    : json_(globals.json),
      quiet_(stdout_taken || json_ == "-"),
      on_terminal_(is_terminal(STDERR_FILENO)),
      palette_(colour_wanted()) {
  if (stdout_taken && json_ == "-") fail("two reports would be written to '-'");
  discard_old_output(json_, inputs);
}

Console::~Console() { erase_progress(); }

void Console::print(std::string_view text) {
  if (quiet_) return;
  const std::lock_guard lock(mutex_);
  erase_progress();
  print_result(text);
  draw_progress();
}

void Console::note(std::string_view text) {
  const std::lock_guard lock(mutex_);
  erase_progress();
  print_error(printable(text) + "\n");
  draw_progress();
}

void Console::show_progress(std::string_view text) {
  if (!on_terminal_) return;
  const std::lock_guard lock(mutex_);
  erase_progress();
  progress_ = one_line(text, terminal_width() - 2);
  draw_progress();
}

void Console::write_json(const Json& json) {
  show_progress("");
  if (json_) write_output(*json_, json_text(json));
}

void Console::erase_progress() const {
  if (!progress_.empty()) print_error("\r\x1b[K");
}

void Console::draw_progress() const { print_error(progress_); }

}  // namespace assay
