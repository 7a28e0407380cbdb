#include "execute/output_files.h"

#include <algorithm>

#include "os/files.h"
#include "store/outputs.h"

namespace assay {
namespace {

// Of the file that a link leads to, since a write through the link shows only there.
TreeState state_behind(const fs::path& path) {
  std::error_code broken;
  const fs::path real = fs::canonical(path, broken);
  return TreeState(broken ? path : real);
}

}  // namespace

std::vector<std::string> OutputFiles::matches(const OutputRule& rule, FolderLinks links) const {
  if (is_captured(rule.file)) return {};
  std::vector<std::string> found =
      find_matches(copy_, (fs::path(source_.dir) / rule.file).string(), links);
  std::erase_if(found, [&](const std::string& match) {
    std::error_code ignored;
    return std::ranges::count(source_.link, match) > 0 ||
           fs::is_directory(copy_ / match, ignored) || is_left_over(match);
  });
  return found;
}

std::set<std::string> OutputFiles::present() const {
  std::set<std::string> all;
  for (const OutputRule& rule : rules_)
    std::ranges::copy(matches(rule), std::inserter(all, all.end()));
  return all;
}

// No link to a folder is followed, so such a file would be left out. A link that leaves the copy
// leads to data that the sides share, where a write is found by other means.
std::optional<std::string> OutputFiles::match_only_behind_link(const OutputRule& rule) const {
  if (!is_glob(rule.file)) return std::nullopt;
  const std::set<std::string> compared = present();
  for (const std::string& match : matches(rule, FolderLinks::kFollowInside)) {
    if (compared.contains(match)) continue;
    const fs::path path = copy_ / match;
    const fs::path real = fs::canonical(path.parent_path()) / path.filename();
    if (!compared.contains(real.lexically_relative(copy_))) return match;
  }
  return std::nullopt;
}

bool OutputFiles::is_left_over(const std::string& match) const {
  const auto before = before_.find(match);
  return before != before_.end() && before->second == state_behind(copy_ / match).entries();
}

void OutputFiles::begin_run() {
  for (const OutputRule& rule : rules_) {
    if (is_glob(rule.file)) continue;
    for (const std::string& match : matches(rule)) remove_tree(copy_ / match);
  }
  for (const OutputRule& rule : rules_) {
    if (!is_glob(rule.file)) continue;
    for (const std::string& match : matches(rule, FolderLinks::kFollowInside)) note(match);
    for (const std::string& match : matches(rule)) note(match);
  }
}

void OutputFiles::note(const std::string& match) {
  const TreeState state = state_behind(copy_ / match);
  state.wait_for_next_tick();
  before_[match] = state.entries();
}

uint64_t OutputFiles::bytes() const {
  uint64_t total = 0;
  for (const std::string& match : present()) {
    std::error_code gone;
    const uint64_t size = fs::file_size(copy_ / match, gone);
    if (!gone) total += size;
  }
  return total;
}

// The name under which a file is compared. It has as many "../" as the rule's entry, even if the
// path comes back into `dir`, so that the entry matches it.
std::string OutputFiles::name_of(const OutputRule& rule, const std::string& match) const {
  if (!rule.as.empty()) return rule.as;
  fs::path climb;
  for (const fs::path& part : fs::path(rule.file).lexically_normal()) {
    if (part == "..") climb /= part;
  }
  const fs::path start = (copy_ / source_.dir / climb).lexically_normal();
  const std::string name = (climb / (copy_ / match).lexically_relative(start)).string();
  return is_captured(name) ? "./" + name : name;
}

std::optional<std::string> OutputFiles::problem_with(const std::string& match) const {
  std::error_code broken;
  const fs::path real = fs::canonical(copy_ / match, broken);
  if (broken) return "a link that leads nowhere";
  // Both sides could point to one file, which would then agree with itself.
  if (!is_inside(real, copy_)) return "a link to somewhere outside its folder";
  if (!fs::is_regular_file(real)) return "a FIFO, socket or device, not a regular file";
  return std::nullopt;
}

std::optional<std::string> OutputFiles::collect(const fs::path& folder, Outputs& outputs) const {
  std::vector<std::string> sources(outputs.files.size());
  for (const OutputRule& rule : rules_) {
    if (is_captured(rule.file)) continue;
    if (const auto hidden = match_only_behind_link(rule)) {
      return fmt::format(
          "has '{}', which '{}' matches only through a link that assay does not follow; "
          "give its real path in 'outputs', or narrow the glob",
          *hidden, rule.file);
    }
    const std::vector<std::string> found = matches(rule);
    if (found.empty()) {
      std::error_code absent;
      const fs::file_status status = fs::status(copy_ / source_.dir / rule.file, absent);
      if (fs::is_directory(status))
        return fmt::format("left '{0}' as a folder; for its files, write '{0}/*'", rule.file);
      const bool is_behind_link = fs::is_regular_file(status) && !is_glob(rule.file);
      return fmt::format(
          "wrote no file '{}'{}", rule.file,
          is_behind_link ? ", except through a link, which assay does not follow" : "");
    }
    if (!rule.as.empty() && found.size() > 1) {
      return fmt::format("wrote {} files that match '{}', where 'as' needs one", found.size(),
                         rule.file);
    }
    for (const std::string& match : found) {
      std::string name = name_of(rule, match);
      if (const auto problem = problem_with(match))
        return fmt::format("left its output '{}' as {}", name, *problem);
      const auto twin = std::ranges::find(outputs.files, name, &OutputFile::name);
      if (twin != outputs.files.end()) {
        if (sources[static_cast<size_t>(twin - outputs.files.begin())] == match) continue;
        return fmt::format("wrote two outputs that go by the name '{}'", name);
      }
      // Copied, not moved: a later mode may read it.
      const fs::path kept = folder / stored_path_of(name);
      make_folders(kept.parent_path());
      std::error_code error;
      fs::copy_file(copy_ / match, kept, error);
      if (error && error != std::errc::permission_denied)
        fail("cannot write {}: {}", kept.string(), error.message());
      if (error) return fmt::format("left its output '{}' unreadable: {}", name, error.message());
      outputs.files.push_back({name, kept, fs::file_size(kept)});
      sources.push_back(match);
    }
  }
  return std::nullopt;
}

}  // namespace assay
