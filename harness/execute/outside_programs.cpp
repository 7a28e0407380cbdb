#include "execute/outside_programs.h"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "os/host.h"
#include "os/tree.h"

namespace assay {
namespace {

// Splits only roughly as a shell does. A word too many costs no more than a look at the disk.
std::vector<std::string> words_of_script(const std::string& script, const Environment& env) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : expand_variables(script, env).text) {
    if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && (is_blank(c) || contains(";|&()<>`", {&c, 1}))) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  return words;
}

// Also if only the link that leads to it is new.
bool is_changed_program(const fs::path& path, int64_t since) {
  const auto has_changed = [&](const struct stat& status) {
    return status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec > since;
  };
  struct stat file = {};
  struct stat link = {};
  return ::stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) && (file.st_mode & 0111) != 0 &&
         ::lstat(path.c_str(), &link) == 0 && (has_changed(file) || has_changed(link));
}

}  // namespace

std::vector<std::string> changed_programs(const Command& command, const Process& process,
                                          const std::vector<fs::path>& own, int64_t since) {
  std::vector<std::string> found;
  fs::path folder = process.folder;
  bool follows_cd = false;
  for (std::string word :
       command.words.empty() ? words_of_script(command.script, process.env) : command.words) {
    if (word.empty() || word[0] == '-' || is_digit(word[0])) continue;
    if (word.starts_with("~/") && process.env.contains("HOME"))
      word.replace(0, 1, process.env.at("HOME"));
    if (std::exchange(follows_cd, word == "cd" || word == "pushd")) folder /= word;
    const auto path = contains(word, "/") ? folder / word : find_program(word, process.env);
    if (!path || !is_changed_program(*path, since)) continue;
    const fs::path real = fs::weakly_canonical(path->parent_path()) / path->filename();
    if (std::ranges::none_of(own, [&](const fs::path& one) { return is_inside(real, one); }))
      found.push_back(real);
  }
  return found;
}

}  // namespace assay
