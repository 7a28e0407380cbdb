#include "model/command.h"

#include "base/text.h"

namespace assay {
namespace {

// A crash inside a pipeline, a failing line and a misspelt variable all fail the script.
std::vector<std::string> strict_bash(const std::string& script) {
  return {"bash", "-eu", "-o", "pipefail", "-c", script};
}

}  // namespace

std::vector<std::string> arguments_of(const Command& command,
                                      const std::optional<Command>& launcher) {
  std::vector<std::string> own =
      command.words.empty() ? strict_bash(command.script) : command.words;
  if (!launcher) return own;
  std::vector<std::string> all = launcher->words;
  if (all.empty()) {
    all = strict_bash(std::string(trim(launcher->script)) + " \"$@\"");
    all.emplace_back("launcher");
  }
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

std::string to_string(const Command& command) {
  if (command.words.empty()) return std::string(trim(command.script));
  std::vector<std::string> quoted;
  quoted.reserve(command.words.size());
  for (const std::string& word : command.words) quoted.push_back(shell_quote(word));
  return join(quoted, " ");
}

}  // namespace assay
