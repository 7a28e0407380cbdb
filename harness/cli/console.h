// Results go to standard output, progress and errors to standard error.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "cli/arguments.h"
#include "os/files.h"
#include "report/terminal/palette.h"

namespace assay {

void print_error(std::string_view text);

// "-" is standard output.
void write_output(const std::string& destination, std::string_view text);
void write_output(const std::string& destination,
                  const std::function<void(const WritePiece&)>& fill);

// For the start of work that may fail or be killed: an earlier report must not pass for its own.
// The file is emptied, unless it is one of `inputs`.
void discard_old_output(const std::optional<std::string>& destination,
                        const std::vector<std::string>& inputs = {});

// Safe to use from several threads.
class Console {
 public:
  // When standard output is taken by a report (`--json -`), nothing else is printed there.
  explicit Console(const Globals& globals, bool stdout_taken = false);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  const Palette& palette() const { return palette_; }

  // Text for people.
  void print(std::string_view text);

  // A line on standard error.
  void note(std::string_view text);

  // Replaces the progress line, on a terminal. Empty text removes it.
  void show_progress(std::string_view text);

  // Does nothing unless --json was given.
  void write_json(const Json& json);
  bool wants_json() const { return json_.has_value(); }

 private:
  void erase_progress() const;
  void draw_progress() const;

  std::optional<std::string> json_;
  bool quiet_;
  bool on_terminal_;
  Palette palette_;
  std::mutex mutex_;
  std::string progress_;
};

}  // namespace assay
