#include "os/git.h"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "os/files.h"
#include "os/host.h"
#include "os/notice.h"
#include "os/process.h"
#include "os/tree.h"
#include "os/tree_state.h"

namespace assay {
namespace {

std::string ask_git(std::vector<std::string> arguments, const fs::path& folder) {
  arguments.insert(arguments.begin(), "git");
  const Captured answer = capture_process(std::move(arguments), caller_environment(), folder);
  const auto lines = split_lines(answer.output);
  return answer.exit.exited_with(0) && !lines.empty() ? one_line(lines.back()) : "";
}

Process git_process(const fs::path& folder, const std::vector<std::string>& words) {
  constexpr double kPatience = 3600;
  Process process = {.arguments = {"git", "--literal-pathspecs", "-c", "core.hooksPath=/dev/null",
                                   "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false",
                                   "-c", "submodule.recurse=false"},
                     .env = caller_environment(),
                     .folder = folder,
                     .timeout = kPatience};
  process.arguments.insert(process.arguments.end(), words.begin(), words.end());
  // Inside a hook these name the user's own repository and index, whatever the folder.
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) process.env.erase(name);
  return process;
}

Captured run_git(const fs::path& folder, const std::vector<std::string>& words,
                 const fs::path& index = {}) {
  Process process = git_process(folder, words);
  if (!index.empty()) process.env["GIT_INDEX_FILE"] = index.string();
  return capture_process(process.arguments, process.env, folder, process.timeout);
}

// Runs a command with -z, whose answer may be long, and returns the names that it prints.
std::vector<std::string> git_list(const fs::path& top, const std::vector<std::string>& words) {
  const TemporaryFolder scratch;
  Process process = git_process(top, words);
  process.stdout_file = scratch.path() / "names";
  process.stderr_file = scratch.path() / "log";
  if (const Exit exit = run_process(process); !exit.exited_with(0)) {
    fail("cannot list the files in {}: git {}: {}", top.string(), exit.description,
         one_line(read_tail(process.stderr_file, 3), 600));
  }
  if (!is_present(process.stdout_file)) return {};
  const std::string text = read_file(process.stdout_file, UINT32_MAX);
  const std::vector<std::string_view> names = split(text, '\0');
  return {names.begin(), names.end() - 1};
}

std::optional<std::string> git_answer(const fs::path& folder,
                                      const std::vector<std::string>& words) {
  const Captured answer = run_git(folder, words);
  const auto lines = split_lines(answer.output);
  if (!answer.exit.exited_with(0) || lines.empty()) return std::nullopt;
  return std::string(lines.back());
}

// What git says against a working tree that is there, such as that another user owns it.
std::optional<std::string> refusal_of(const fs::path& folder) {
  if (working_trees_around(folder).empty()) return std::nullopt;
  const Captured answer = run_git(folder, {"rev-parse", "--git-dir"});
  if (answer.exit.exited_with(0) || answer.exit.kind == Exit::Kind::kNotStarted)
    return std::nullopt;
  return one_line(trim(answer.output), 600);
}

// Without the scheme, the credentials, the port, the query and ".git".
std::string plain_address(std::string_view url) {
  const size_t scheme = url.find("://");
  if (scheme != std::string_view::npos) url.remove_prefix(scheme + 3);
  // A password may hold any character, and a query an "@". A path that has one loses its start.
  const size_t query = url.find_first_of("?#", std::min(url.find('/'), url.size()));
  url = url.substr(0, url.find('@', query) < url.find('=', query) ? url.size() : query);
  url.remove_prefix(url.rfind('@') + 1);
  url = url.substr(0, url.find_first_of("?#"));
  const size_t end_of_host =
      std::min(url.find(scheme == std::string_view::npos ? ':' : '/'), url.size());
  const std::string_view host = url.substr(0, end_of_host);
  std::string_view path = url.substr(std::min(end_of_host + 1, url.size()));
  while (path.starts_with('/')) path.remove_prefix(1);
  while (path.ends_with('/')) path.remove_suffix(1);
  if (path.ends_with(".git")) path.remove_suffix(4);
  return fmt::format("{}/{}", lower_case(host.substr(0, host.find(':'))), path);
}

// Follows a clone of a clone, for at most `steps`.
std::optional<fs::path> origin_of_repository(const fs::path& top, int steps) {
  std::optional<std::string> url = git_answer(top, {"config", "--get", "remote.origin.url"});
  if (!url || url->empty() || steps == 0) return std::nullopt;
  if (url->starts_with("file://")) url->erase(0, 7);
  if (url->find(':') < url->find('/')) return plain_address(*url);
  std::error_code ignored;
  fs::path local = fs::weakly_canonical(top / *url, ignored);
  if (local.filename() == ".git") local = local.parent_path();
  if (!fs::is_directory(local, ignored)) return local;
  return origin_of_repository(local, steps - 1).value_or(local);
}

// Exports the submodules, for each of which git has left an empty folder.
void export_submodules(const GitSource& source, const fs::path& to,
                       std::vector<GitSource>& written) {
  const TreeState state(to / source.path);
  for (const TreeEntry& entry : state.entries()) {
    const fs::path path = (source.path / entry.name).lexically_normal();
    if (!S_ISDIR(entry.mode) || entry.name.empty() || !list_folder(to / path).empty()) continue;
    const auto commit = git_answer(
        source.top, {"rev-parse", "--verify", "--quiet", source.commit + ":" + path.string()});
    if (!commit || !fs::exists(source.top / path / ".git")) continue;
    const std::vector<GitSource> inner =
        export_from_git({source.top / path, ".", *commit}, to / path);
    if (inner.empty())
      fail("the submodule {} lacks the commit {}; fetch it", (source.top / path).string(), *commit);
    written.insert(written.end(), inner.begin(), inner.end());
  }
}

}  // namespace

std::string git_commit(const fs::path& folder) {
  std::string commit = ask_git({"rev-parse", "HEAD"}, folder);
  if (const auto refusal = commit.empty() ? refusal_of(folder) : std::nullopt)
    print_notice("the commit is not recorded, since git says: " + *refusal);
  return commit;
}

std::string git_origin(const fs::path& folder) {
  constexpr int kMostSteps = 8;
  const Captured answer = run_git(folder, {"rev-parse", "--git-common-dir", "--show-toplevel"});
  const auto lines = split_lines(answer.output);
  if (!answer.exit.exited_with(0) || lines.size() < 2) return "";
  const fs::path top = lines.back();
  std::optional<fs::path> origin = origin_of_repository(top, kMostSteps);
  // A further working tree of a repository that has no remote.
  std::error_code ignored;
  const fs::path shared = fs::weakly_canonical(folder / lines[lines.size() - 2], ignored);
  if (!origin && shared.filename() == ".git" && shared.parent_path() != top)
    origin = shared.parent_path();
  if (!origin) return "";
  const fs::path below = folder.lexically_relative(top);
  return printable((below == "." ? *origin : *origin / below).string());
}

std::string without_query(std::string_view origin) {
  const size_t query = origin.find('?');
  if (query == origin.npos || origin.starts_with('/')) return std::string(origin);
  // The folder below the repository came after it.
  const std::string_view below = origin.substr(std::min(origin.find('/', query), origin.size()));
  return plain_address("https://" + std::string(origin.substr(0, query))) + std::string(below);
}

std::string user_identity(const fs::path& folder) {
  const std::string name = ask_git({"config", "user.name"}, folder);
  const std::string address = ask_git({"config", "user.email"}, folder);
  if (!name.empty()) return address.empty() ? name : fmt::format("{} <{}>", name, address);
  passwd entry = {};
  passwd* user = nullptr;
  std::string texts(16'384, '\0');
  ::getpwuid_r(::getuid(), &entry, texts.data(), texts.size(), &user);
  return user ? user->pw_name : fmt::format("user {}", ::getuid());
}

std::vector<fs::path> working_trees_around(fs::path folder) {
  std::vector<fs::path> tops;
  for (;; folder = folder.parent_path()) {
    if (std::error_code unreadable; fs::exists(folder / ".git", unreadable)) tops.push_back(folder);
    if (!folder.has_relative_path()) return tops;
  }
}

GitSource find_in_git(const fs::path& folder, const std::string& revision) {
  const fs::path real = fs::canonical(folder);
  const auto top = git_answer(real, {"rev-parse", "--show-toplevel"});
  if (const auto refusal = top ? std::nullopt : refusal_of(real))
    fail("cannot read the revision '{}' of {}; git says: {}", revision, display_path(real),
         *refusal);
  if (!top)
    fail("the source {} is not in git, so it has no revision '{}'", display_path(real), revision);
  const auto commit = git_answer(
      real, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  if (!commit) fail("git knows no revision '{}' in {}", revision, *top);
  return {*top, real.lexically_relative(*top), *commit};
}

std::vector<GitSource> export_from_git(const GitSource& source, const fs::path& to) {
  const std::string path = source.path == "." ? "" : source.path.string();
  if (!git_answer(source.top, {"rev-parse", "--verify", "--quiet", source.commit + ":" + path}))
    return {};
  make_folders(to);
  const TemporaryFolder scratch;
  const Captured answer = run_git(source.top,
                                  {"--work-tree=" + to.string(), "checkout", "--quiet",
                                   source.commit, "--", source.path.string()},
                                  scratch.path() / "index");
  if (!answer.exit.exited_with(0))
    fail("cannot take {} from git: {}", (source.top / path).string(), one_line(answer.output, 600));
  std::vector<GitSource> written = {source};
  export_submodules(source, to, written);

  // An absolute link into the working tree would make the revision that tree again.
  const TreeState state(to / source.path);
  for (const TreeEntry& entry : state.entries()) {
    const fs::path link = entry.name.empty() ? to / source.path : to / source.path / entry.name;
    const fs::path target = S_ISLNK(entry.mode) ? fs::read_symlink(link) : fs::path();
    const fs::path inner = target.lexically_relative(source.top);
    if (!is_inside(target, source.top) ||
        !git_answer(source.top,
                    {"rev-parse", "--verify", "--quiet", source.commit + ":" + inner.string()}))
      continue;
    fs::remove(link);
    fs::create_symlink(to / inner, link);
  }
  const fs::path exported = fs::weakly_canonical(to / source.path);
  for (const fs::path& target : outward_links(exported, state.entries())) {
    if (is_inside(target, to) && !fs::exists(fs::symlink_status(target)))
      export_from_git({source.top, target.lexically_relative(to), source.commit}, to);
  }
  return written;
}

bool records_submodule(const GitSource& source, const fs::path& folder) {
  const auto entry = git_answer(
      source.top, {"ls-tree", source.commit, "--", folder.lexically_relative(source.top)});
  return entry && entry->starts_with("160000 ");
}

std::vector<std::string> tracked_files(const fs::path& top) {
  return git_list(top, {"ls-files", "-z"});
}

std::vector<std::string> untracked_files(const fs::path& top) {
  return git_list(top, {"ls-files", "-z", "--others", "--exclude-standard"});
}

std::vector<std::string> files_changed_since(const GitSource& source) {
  return git_list(source.top, {"--no-optional-locks", "diff", "--name-only", "--no-renames",
                               "--ignore-submodules=dirty", "-z", source.commit, "--"});
}

}  // namespace assay
