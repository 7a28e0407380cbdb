#include "fuzz/findings.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace assay::fuzz {
namespace {

constexpr const char* kPinnedMark = "pinned";
constexpr const char* kPendingFolder = ".pending";

std::string plain_words(std::string_view text, size_t longest) {
  std::string plain;
  for (const char c : text) {
    if (is_name_character(c)) {
      plain += c;
    } else if (!plain.empty() && plain.back() != '-') {
      plain += '-';
    }
  }
  plain.resize(std::min(plain.size(), longest));
  return plain.ends_with('-') ? plain.substr(0, plain.size() - 1) : plain;
}

// The name is for people to read, and is the same on every machine.
std::string folder_name(const std::string& subject, const Bug& bug) {
  const std::string what = bug.pass.empty() ? bug.signature : bug.pass + " " + bug.signature;
  return plain_words(bug.candidate + " " + what, 60) + "-" +
         short_hash(join({subject, bug.candidate, bug.signature, bug.cause, bug.pass}, "\n"));
}

std::string example_name(const Occurrence& occurrence) {
  return fmt::format("seed-{}", occurrence.seed);
}

bool is_better(const Occurrence& occurrence, const Finding& finding) {
  return (finding.is_new || (finding.had_only_pinned && !occurrence.is_pinned)) &&
         (!finding.example || occurrence < *finding.example);
}

bool was_pinned(const fs::path& example) { return is_present(example / kPinnedMark); }

// Returns the pinned examples last.
std::vector<fs::path> examples_in(const fs::path& folder) {
  std::vector<fs::path> examples;
  for (const std::string& name : list_folder(folder)) {
    if (name.starts_with("seed-")) examples.push_back(folder / name);
  }
  std::ranges::stable_sort(examples, {}, was_pinned);
  return examples;
}

}  // namespace

FindingsFolder::FindingsFolder(const fs::path& out, std::string subject)
    : out_(out), subject_(std::move(subject)) {
  make_folders(out_ / kPendingFolder);
}

bool FindingsFolder::note(const Bug& bug, const Occurrence& occurrence) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_first] =
      findings_.try_emplace(bug, Finding{.bug = bug, .folder = out_ / folder_name(subject_, bug)});
  Finding& finding = entry->second;
  if (is_first) {
    finding.is_new = !is_present(finding.folder);
    finding.had_only_pinned = std::ranges::all_of(examples_in(finding.folder), was_pinned);
  }
  const auto place = std::ranges::lower_bound(finding.seeds, occurrence.seed);
  if (place == finding.seeds.end() || *place != occurrence.seed)
    finding.seeds.insert(place, occurrence.seed);
  finding.is_pinned = finding.is_pinned && occurrence.is_pinned;
  return is_better(occurrence, finding);
}

std::unique_ptr<TemporaryFolder> FindingsFolder::new_draft() const {
  return std::make_unique<TemporaryFolder>(out_ / kPendingFolder, "draft-");
}

std::optional<Finding> FindingsFolder::keep(const Bug& bug, const Occurrence& occurrence,
                                            const fs::path& draft) {
  const std::lock_guard lock(mutex_);
  Finding& finding = findings_.at(bug);
  if (!is_better(occurrence, finding)) return std::nullopt;
  const auto holder = new_draft();
  const fs::path whole = holder->path() / "finding";
  make_folders(whole);
  if (occurrence.is_pinned) write_file(draft / kPinnedMark, "");
  if ((finding.example || !finding.is_new) && is_present(finding.folder)) {
    const fs::path place = finding.folder / example_name(occurrence);
    if (is_present(place)) return std::nullopt;
    fs::rename(draft, place);
    if (const auto earlier = std::exchange(finding.example, occurrence);
        earlier && is_present(finding.folder / example_name(*earlier)))
      fs::rename(finding.folder / example_name(*earlier), whole / "old");
    return std::nullopt;
  }
  fs::rename(draft, whole / example_name(occurrence));
  std::error_code error;
  fs::rename(whole, finding.folder, error);
  if (error && !is_present(finding.folder))
    fail("cannot make {}: {}", finding.folder.string(), error.message());
  // The rename fails if another campaign has made the folder meanwhile.
  finding.is_new = !error;
  if (error) return std::nullopt;
  finding.example = occurrence;
  return finding;
}

std::string FindingsFolder::pending_stem(const std::string& candidate) const {
  return short_hash(subject_ + "\n" + candidate) + "-";
}

void FindingsFolder::mark_pending(const std::string& candidate, int seed) const {
  write_file(out_ / kPendingFolder / (pending_stem(candidate) + std::to_string(seed)), "");
}

void FindingsFolder::clear_pending(const std::string& candidate, int seed) const {
  remove_tree(out_ / kPendingFolder / (pending_stem(candidate) + std::to_string(seed)));
}

std::vector<int> FindingsFolder::pending(const std::string& candidate) const {
  const std::string stem = pending_stem(candidate);
  std::vector<int> seeds;
  for (const std::string& name : list_folder(out_ / kPendingFolder)) {
    int seed = 0;
    if (name.starts_with(stem) &&
        std::from_chars(name.data() + stem.size(), name.data() + name.size(), seed).ec ==
            std::errc())
      seeds.push_back(seed);
  }
  return seeds;
}

std::vector<Finding> FindingsFolder::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<Finding> kept;
  for (const auto& [bug, finding] : findings_) {
    if (finding.example || !finding.is_new) kept.push_back(finding);
  }
  std::ranges::stable_sort(kept, {}, [](const Finding& one) {
    return std::pair(one.is_pinned, -std::ssize(one.seeds));
  });
  return kept;
}

size_t FindingsFolder::count() const {
  const std::lock_guard lock(mutex_);
  return findings_.size();
}

std::string bundle_of(const Finding& finding) {
  for (const fs::path& example : examples_in(finding.folder)) {
    if (is_present(example / "bundle")) return example / "bundle";
  }
  return "";
}

}  // namespace assay::fuzz
