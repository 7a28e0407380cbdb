#include "fuzz/findings.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace assay::fuzz {
namespace {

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

// For people to read, and the same on every machine.
std::string folder_name(const Bug& bug) {
  const std::string what = bug.pass.empty() ? bug.signature : bug.pass + " " + bug.signature;
  return plain_words(bug.candidate + " " + what, 60) + "-" +
         short_hash(join({bug.candidate, bug.signature, bug.cause, bug.pass}, "\n"));
}

std::string example_name(const Sighting& sighting) { return fmt::format("seed-{}", sighting.seed); }

bool is_better(const Sighting& sighting, const Finding& finding) {
  return finding.is_new && (!finding.example || sighting < *finding.example);
}

}  // namespace

Findings::Findings(const fs::path& out, const std::string& rule)
    : out_(out), rule_(short_hash(rule) + "-") {
  make_folders(out_ / kPendingFolder);
}

bool Findings::note(const Bug& bug, const Sighting& sighting) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_first] =
      findings_.try_emplace(bug, Finding{.bug = bug, .folder = out_ / folder_name(bug)});
  Finding& finding = entry->second;
  if (is_first) finding.is_new = !is_present(finding.folder);
  const auto place = std::ranges::lower_bound(finding.seeds, sighting.seed);
  if (place == finding.seeds.end() || *place != sighting.seed)
    finding.seeds.insert(place, sighting.seed);
  finding.is_pinned = finding.is_pinned && sighting.is_pinned;
  return is_better(sighting, finding);
}

std::unique_ptr<TemporaryFolder> Findings::new_draft() const {
  return std::make_unique<TemporaryFolder>(out_ / kPendingFolder, "draft-");
}

std::optional<Finding> Findings::keep(const Bug& bug, const Sighting& sighting,
                                      const fs::path& draft) {
  const std::lock_guard lock(mutex_);
  Finding& finding = findings_.at(bug);
  if (!is_better(sighting, finding)) return std::nullopt;
  const auto holder = new_draft();
  const fs::path whole = holder->path() / "finding";
  make_folders(whole);
  if (const auto earlier = finding.example; earlier && is_present(finding.folder)) {
    if (earlier->seed == sighting.seed) return std::nullopt;
    fs::rename(draft, finding.folder / example_name(sighting));
    finding.example = sighting;
    if (is_present(finding.folder / example_name(*earlier)))
      fs::rename(finding.folder / example_name(*earlier), whole / "old");
    return std::nullopt;
  }
  fs::rename(draft, whole / example_name(sighting));
  std::error_code error;
  fs::rename(whole, finding.folder, error);
  if (error && !is_present(finding.folder))
    fail("cannot make {}: {}", finding.folder.string(), error.message());
  // Else another campaign was quicker.
  finding.is_new = !error;
  if (error) return std::nullopt;
  finding.example = sighting;
  return finding;
}

fs::path Findings::pending_file(int seed) const {
  return out_ / kPendingFolder / (rule_ + std::to_string(seed));
}

void Findings::mark_pending(int seed) const { write_file(pending_file(seed), ""); }

void Findings::clear_pending(int seed) const { remove_tree(pending_file(seed)); }

std::vector<int> Findings::pending() const {
  std::vector<int> seeds;
  for (const std::string& name : list_folder(out_ / kPendingFolder)) {
    int seed = 0;
    if (name.starts_with(rule_) &&
        std::from_chars(name.data() + rule_.size(), name.data() + name.size(), seed).ec ==
            std::errc())
      seeds.push_back(seed);
  }
  return seeds;
}

std::vector<Finding> Findings::all() const {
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

size_t Findings::count() const {
  const std::lock_guard lock(mutex_);
  return findings_.size();
}

std::string bundle_of(const Finding& finding) {
  for (const std::string& name : list_folder(finding.folder)) {
    if (name.starts_with("seed-") && is_present(finding.folder / name / "bundle"))
      return finding.folder / name / "bundle";
  }
  return "";
}

}  // namespace assay::fuzz
