#include "os/git.h"

#include <pwd.h>
#include <unistd.h>

#include "base/text.h"
#include "os/host.h"
#include "os/process.h"

namespace assay {
namespace {

std::string ask_git(std::vector<std::string> arguments, const fs::path& folder) {
  arguments.insert(arguments.begin(), "git");
  const Captured answer = capture_process(std::move(arguments), caller_environment(), folder);
  const auto lines = split_lines(answer.output);
  return answer.exit.exited_with(0) && !lines.empty() ? one_line(lines.back()) : "";
}

}  // namespace

std::string git_commit(const fs::path& folder) { return ask_git({"rev-parse", "HEAD"}, folder); }

std::string user_identity(const fs::path& folder) {
  const std::string name = ask_git({"config", "user.name"}, folder);
  const std::string address = ask_git({"config", "user.email"}, folder);
  if (!name.empty()) return address.empty() ? name : fmt::format("{} <{}>", name, address);
  const passwd* user = ::getpwuid(::getuid());
  return user ? user->pw_name : fmt::format("user {}", ::getuid());
}

}  // namespace assay
