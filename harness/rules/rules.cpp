#include "rules/rules.h"

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"
#include "os/tree.h"
#include "rules/rule_yaml.h"

namespace assay {
namespace {

using RuleFiles = std::map<std::string, std::string>;  // from a rule's name to its file

// Adds the YAML files in and below `folder`/`group`. The rule in rules/a/b.yaml is named "a/b".
void find_rule_files(const fs::path& folder, const fs::path& group, RuleFiles& files,
                     Mistakes& mistakes) {
  constexpr ptrdiff_t kDeepestGroup = 16;
  for (const std::string& entry : list_folder(folder / group)) {
    const fs::path relative = group / entry;
    const std::string file = "rules/" + relative.string();
    const std::string ending = lower_case(relative.extension().string());
    if (entry[0] == '.') continue;
    if (ending == ".yaml" || ending == ".yml") {
      const std::string name = (group / relative.stem()).string();
      const auto [other, is_new] = files.emplace(name, file);
      if (!is_new)
        mistakes.add({file, 1},
                     fmt::format("{} has the same name; rename or remove one", other->second));
      if (one_line(name, 1000) != name)
        mistakes.add({file, 1}, "a benchmark's name must be printable UTF-8; rename the file");
    } else if (std::error_code ignored; fs::is_directory(folder / relative, ignored)) {
      if (std::distance(group.begin(), group.end()) == kDeepestGroup)
        fail("{}: nested too deep; is it a link to itself?", file);
      find_rule_files(folder, relative, files, mistakes);
    }
  }
}

std::string take_suite_file(RuleFiles& files, const Project& project) {
  const auto file = files.extract("suite");
  if (!file)
    fail("{} is missing: it names the toolchains. To write one: assay init",
         display_path(project.root / "rules/suite.yaml"));
  return file.mapped();
}

// Sorts pointers and moves each benchmark once, since a Benchmark is large.
void sort_by_name(std::vector<Benchmark>& benchmarks) {
  std::vector<Benchmark*> order(benchmarks.size());
  std::ranges::transform(benchmarks, order.begin(), [](Benchmark& one) { return &one; });
  std::ranges::stable_sort(order, name_less, &Benchmark::name);
  std::vector<Benchmark> sorted;
  sorted.reserve(order.size());
  for (Benchmark* one : order) sorted.push_back(std::move(*one));
  benchmarks = std::move(sorted);
}

// Baselines and outputs are kept in folders named BENCHMARK/MODE, so no two of those may be equal,
// and no benchmark may lie inside another one's mode.
void check_names_stay_apart(const std::vector<Benchmark>& benchmarks, Mistakes& mistakes) {
  for (size_t i = 1; i < benchmarks.size(); ++i) {
    if (benchmarks[i].name != benchmarks[i - 1].name) continue;
    mistakes.add({benchmarks[i].file, 1}, fmt::format("{} has a benchmark '{}' too; rename one",
                                                      benchmarks[i - 1].file, benchmarks[i].name));
  }
  std::map<std::string, const Benchmark*> mode_folders;
  for (const Benchmark& benchmark : benchmarks) {
    for (const Mode& mode : benchmark.modes)
      mode_folders[benchmark.name + "/" + mode.name] = &benchmark;
  }
  for (const Benchmark& benchmark : benchmarks) {
    for (fs::path above = benchmark.name; above.has_parent_path(); above = above.parent_path()) {
      const auto clash = mode_folders.find(above.string());
      if (clash == mode_folders.end()) continue;
      mistakes.add(
          {benchmark.file, 1},
          fmt::format("the benchmark '{}' and the mode '{}' in {} would share a folder; rename one",
                      benchmark.name, above.filename().string(), clash->second->file));
    }
  }
}

PathKind kind_of_path(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) return PathKind::kFolder;
  // A path that cannot be looked at, or a link that leads nowhere, counts as a file. It then fails
  // when it is read, and is not passed over.
  const bool is_absent = status.type() == fs::file_type::not_found && !fs::is_symlink(path, error);
  return is_absent || error == std::errc::filename_too_long ? PathKind::kMissing : PathKind::kFile;
}

// See ProjectFiles::read_end.
std::string end_of_file(const fs::path& path) {
  constexpr uint64_t kEnough = 256;
  try {
    if (!fs::is_regular_file(path)) return "";
    FileSource source(path);
    std::string start(kEnough, '\0');
    start.resize(source.read(start));
    if (source.size().value_or(0) <= kEnough) return start;
    std::string end(kEnough, '\0');
    source.read_at(*source.size() - kEnough, end);
    return start.substr(0, byte_order_mark_size(start)) + end;
  } catch (const std::runtime_error&) {
    return "";  // the file then fails its own benchmark alone, when that is judged
  }
}

ProjectFiles files_of(const Project& project) {
  // The answers are cached, since the cases of a rule mostly ask about the same paths.
  const auto look_at = [&, known =
                               std::map<std::string, PathKind>()](const std::string& path) mutable {
    const auto [entry, is_new] = known.try_emplace(path);
    if (is_new) entry->second = kind_of_path(project.root / path);
    return entry->second;
  };
  return {look_at,
          [&](const std::string& folder, const std::string& glob) {
            return find_matches(fs::weakly_canonical(project.root / folder), glob,
                                FolderLinks::kFollow);
          },
          [&](const std::string& path) { return end_of_file(project.root / path); }};
}

}  // namespace

std::string read_rule_file(const fs::path& path) {
  FileSource source(path);
  const uint64_t limit = YamlLimits().bytes;
  std::string bytes(std::min(source.size().value_or(limit), limit) + 1, '\0');
  bytes.resize(source.read(bytes));
  return bytes;
}

SeededRule::SeededRule(const Project& project, std::string name)
    : project_(project), name_(std::move(name)) {
  Mistakes mistakes;
  RuleFiles files;
  find_rule_files(project.root / "rules", "", files, mistakes);
  mistakes.throw_if_any();
  const auto read = [&](const std::string& file) {
    return File{file, read_rule_file(project.root / file)};
  };
  suite_ = read(take_suite_file(files, project));
  if (!files.contains(name_)) {
    std::vector<std::string> known;
    for (const auto& [rule, file] : files) known.push_back(rule);
    fail("there is no rule '{}'{}", one_line(name_), did_you_mean(name_, known));
  }
  rule_ = read(files.at(name_));
}

Rules SeededRule::with_seeds(std::vector<int> seeds) const {
  Mistakes mistakes;
  const auto suite = parse_suite(suite_.bytes, suite_.name, mistakes, files_of(project_));
  if (!suite) mistakes.throw_if_any();
  const RuleContext context = {
      .suite = &*suite, .files = files_of(project_), .seeds = std::move(seeds)};
  Rules rules = {suite->suite, parse_benchmarks(rule_.bytes, rule_.name, name_, context, mistakes)};
  mistakes.throw_if_any();
  return rules;
}

Rules load_rules(const Project& project) { return load_rules(project, project.root / "rules"); }

Rules load_rules(const Project& project, const fs::path& folder) {
  Mistakes mistakes;
  RuleFiles files;
  find_rule_files(folder, "", files, mistakes);
  const std::string suite_file = take_suite_file(files, project);
  Checksum checksum;
  const auto read = [&](const std::string& file) {
    const fs::path path = folder / fs::path(file).lexically_relative("rules");
    if (!fs::is_regular_file(path)) fail("{}: not a file that can be read", file);
    std::string bytes = read_rule_file(path);
    checksum.add_field(file);
    checksum.add_field(bytes);
    return bytes;
  };
  const auto suite = parse_suite(read(suite_file), suite_file, mistakes, files_of(project));
  if (!suite) mistakes.throw_if_any();
  const RuleContext context = {&*suite, files_of(project)};
  Rules rules = {suite->suite};
  for (const auto& [name, file] : files)
    std::ranges::move(parse_benchmarks(read(file), file, name, context, mistakes),
                      std::back_inserter(rules.benchmarks));
  sort_by_name(rules.benchmarks);
  check_names_stay_apart(rules.benchmarks, mistakes);
  mistakes.throw_if_any();
  rules.checksum = checksum.hex();
  return rules;
}

}  // namespace assay
