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

// Replaces the file `destination`, or writes to standard output if that is "-".
void write_output(const std::string& destination, std::string_view text);
void write_output(const std::string& destination,
                  const std::function<void(const WritePiece&)>& fill);

// Empties an output file before work that may fail or be killed, so that an earlier report cannot
// be taken for the new one. A file that is also one of `inputs` is left alone.
void discard_old_output(const std::optional<std::string>& destination,
                        const std::vector<std::string>& inputs = {});

// What a command prints, around a progress line that stays at the bottom. It is safe to use from
// several threads.
class Console {
 public:
  // When standard output is taken by a report (`--json -`), nothing else is printed there. An old
  // file of --json is emptied, unless it is one of the command's `inputs`.
  explicit Console(const Globals& globals, bool stdout_taken = false,
                   const std::vector<std::string>& inputs = {});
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
