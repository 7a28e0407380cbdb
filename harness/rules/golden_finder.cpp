#include "rules/golden_finder.h"

#include <algorithm>
#include <set>

#include "base/glob.h"
#include "base/text.h"
#include "compare/steps/pattern.h"
#include "model/golden.h"
#include "rules/case_binding.h"

namespace assay {
namespace {

// An LLVM golden file holds both streams and the exit status, so the mode is set up to match. A
// file that breaks the conventions fails only its own benchmark, when that is judged.
void follow_llvm_conventions(const std::string& path, const ProjectFiles& files, Mode& mode) {
  mode.run.merge_stderr = true;
  const auto golden = parse_llvm_golden(files.read_end(path));
  if (golden && golden->md5.empty()) mode.check.expect.exits = {exit_of_status(golden->status)};
}

// The globs that a name stands for, with the case's values. "$T{,_alt*}.out" is two globs, as in
// the shell, but only one such group is expanded. Empty if the name is no glob.
std::vector<std::string> globs_of(const std::string& written, const Case& one,
                                  const Location& where, Mistakes& mistakes) {
  static const Pattern braces(R"((?:^|[^$])\{([^{}]*,[^{}]*)\})");
  const auto expanded = [&](std::string_view part) {
    return with_values(std::string(part), one, where, mistakes, true);
  };
  const std::vector<Span> found = braces.captures(written);
  if (found.empty())
    return is_glob(written) ? std::vector{expanded(written)} : std::vector<std::string>();
  std::vector<std::string> globs;
  for (const std::string_view choice : split(found[0].of(written), ','))
    globs.push_back(expanded(written.substr(0, found[0].begin - 1)) + expanded(choice) +
                    expanded(written.substr(found[0].end + 1)));
  return globs;
}

}  // namespace

std::set<std::string> GoldenFinder::matches_of(const std::string& folder,
                                               const std::string& glob) const {
  const std::filesystem::path pattern = glob;
  const std::string start = pattern.is_absolute() ? "/" : folder;
  std::set<std::string> paths;
  for (const std::string& match : files_.find(start, pattern.relative_path().string())) {
    if (files_.look_at(path_in(start, match)) != PathKind::kFolder)
      paths.insert(path_in(start, match));
  }
  return paths;
}

// 'ex1*.out' also matches the answer of ex10, which must not vouch for ex1. Cases share files on
// purpose if they name them without a glob, or by a variable that has the same value in both.
void GoldenFinder::claim(const std::string& path, const GoldenClaim& claim, const Location& where) {
  const GoldenClaim& first = claims_.try_emplace(path, claim).first->second;
  const bool is_on_purpose =
      (!first.is_glob && !claim.is_glob) ||
      (first.name == claim.name && (claim.has_variable || first.benchmark == claim.benchmark ||
                                    !first.benchmark.starts_with(rule_ + "/")));
  if (is_on_purpose || std::exchange(has_told_of_overlap_, true)) return;
  mistakes_.add(where,
                fmt::format("{} and {} both match the golden file '{}', so one's answer would pass "
                            "for the other's; narrow the glob",
                            one_line(first.benchmark), one_line(claim.benchmark), one_line(path)));
}

GoldenFiles GoldenFinder::find(const Case& one, const GoldenKey& key, const std::string& folder) {
  GoldenFiles found = {.output = with_values(key.output, one, key.where, mistakes_)};
  for (const std::string& written : key.names) {
    const std::string name = with_values(written, one, key.where, mistakes_);
    const std::string path = path_in(folder, name);
    if (!found.paths.empty()) continue;
    const bool exists = files_.look_at(path) != PathKind::kMissing;
    if (exists) {
      found.paths = {path};
    } else if (const auto globs = globs_of(written, one, key.where, mistakes_); !globs.empty()) {
      std::set<std::string> matches;
      for (const std::string& glob : globs) matches.merge(matches_of(folder, glob));
      found.paths.assign(matches.begin(), matches.end());
    } else {
      found.to_make = path;
    }
    for (const std::string& match : found.paths)
      claim(match,
            {.benchmark = one.name.empty() ? rule_ : rule_ + "/" + one.name,
             .name = path,
             .is_glob = !exists,
             .has_variable = name != written},
            key.where);
  }
  if (!found.paths.empty()) found.to_make.clear();
  return found;
}

void GoldenFinder::bind(const Case& one, const ModeDraft& draft, Mode& mode) {
  if (!files_.look_at) return;
  for (const GoldenKey& key : draft.golden) {
    GoldenFiles found = find(one, key, mode.build.source.folder);
    if (mode.skip) continue;
    const bool exists = !found.paths.empty();
    // A key in `defaults` may be meant for other rules.
    const bool is_own = key.where.file == file_;
    if (is_own) {
      Use& use = uses_.try_emplace({key.where.line, key.output}, Use{key}).first->second;
      use.is_found = use.is_found || exists;
    }
    const auto declares_it = [&](const OutputRule& rule) { return rule.declares(found.output); };
    if (mode.is_compile_only()) {
      if (exists)
        mistakes_.add(key.where, "there is a golden file, but no 'run' command to print it");
    } else if (std::ranges::none_of(mode.check.outputs, declares_it)) {
      if (is_own || exists)
        mistakes_.add(key.where,
                      fmt::format("there is a golden file for {0}, so 'outputs' must have {0}",
                                  one_line(found.output)));
    } else {
      if (exists && found.output == kStdout && is_llvm_golden(found.paths.front()))
        follow_llvm_conventions(found.paths.front(), files_, mode);
      mode.golden.push_back(std::move(found));
    }
  }
}

void GoldenFinder::check_all_found(bool has_cases) const {
  for (const auto& [place, use] : uses_) {
    if (use.is_found) continue;
    mistakes_.add(use.key.where,
                  fmt::format("no golden file '{}' exists{}; its path starts in the source",
                              one_line(use.key.names.back()), has_cases ? " for any case" : ""));
  }
}

}  // namespace assay
