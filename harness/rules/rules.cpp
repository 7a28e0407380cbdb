#include "rules/rules.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/glob.h"
#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"
#include "rules/rule_yaml.h"

namespace assay {
namespace {

using RuleFiles = std::map<std::string, std::string>;  // from name to file

void find_rule_files(const Project& project, const fs::path& group, RuleFiles& files,
                     Mistakes& mistakes) {
  constexpr ptrdiff_t kDeepestGroup = 16;
  for (const std::string& entry : list_folder(project.root / "rules" / group)) {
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
    } else if (std::error_code ignored; fs::is_directory(project.root / file, ignored)) {
      if (std::distance(group.begin(), group.end()) == kDeepestGroup)
        fail("{}: nested too deep; is it a link to itself?", file);
      find_rule_files(project, relative, files, mistakes);
    }
  }
}

// Baselines and outputs are kept in BENCHMARK/MODE.
void check_names_stay_apart(const std::vector<Benchmark>& benchmarks, Mistakes& mistakes) {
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
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_directory(status)) return PathKind::kFolder;
  return fs::exists(status) ? PathKind::kFile : PathKind::kMissing;
}

}  // namespace

Benchmark only_benchmark(std::vector<Benchmark> picked) {
  if (picked.size() != 1) fail("that matches {}; name one", count_of(picked.size(), "benchmark"));
  return std::move(picked[0]);
}

std::string read_rule_file(const fs::path& path) {
  FileSource source(path);
  const uint64_t limit = YamlLimits().bytes;
  std::string bytes(std::min(source.size().value_or(limit), limit) + 1, '\0');
  bytes.resize(source.read(bytes));
  return bytes;
}

Rules load_rules(const Project& project) {
  Mistakes mistakes;
  RuleFiles files;
  find_rule_files(project, "", files, mistakes);
  const auto suite_file = files.extract("suite");
  if (!suite_file)
    fail("{} is missing: it names the toolchains. To write one: assay init",
         display_path(project.root / "rules/suite.yaml"));

  Checksum checksum;
  const auto read = [&](const std::string& file) {
    if (!fs::is_regular_file(project.root / file)) fail("{}: not a file that can be read", file);
    std::string bytes = read_rule_file(project.root / file);
    checksum.add_field(file);
    checksum.add_field(bytes);
    return bytes;
  };
  const auto suite = parse_suite(read(suite_file.mapped()), suite_file.mapped(), mistakes);
  if (!suite) mistakes.throw_if_any();
  const RuleContext context = {
      &*suite, [&](const std::string& path) { return kind_of_path(project.root / path); }};
  Rules rules = {suite->suite};
  for (const auto& [name, file] : files)
    rules.benchmarks.push_back(parse_rule(read(file), file, name, context, mistakes));
  check_names_stay_apart(rules.benchmarks, mistakes);
  mistakes.throw_if_any();
  rules.checksum = checksum.hex();
  return rules;
}

std::vector<std::string> select_names(const std::vector<std::string>& known,
                                      const std::vector<std::string>& wanted) {
  if (wanted.empty()) return known;
  std::set<std::string> picked;
  for (const std::string& pattern : wanted) {
    const bool exact = std::ranges::count(known, pattern) > 0;
    const std::string group = pattern.ends_with('/') ? pattern : pattern + "/";
    bool any = false;
    for (const std::string& name : known) {
      if (exact ? name != pattern : !name_matches(pattern, name) && !name.starts_with(group))
        continue;
      picked.insert(name);
      any = true;
    }
    if (any) continue;
    std::string hint = did_you_mean(pattern, known);
    if (hint.empty()) hint = did_you_mean(fs::path(pattern).parent_path().string(), known);
    fail("no benchmark matches '{}'{}", pattern,
         hint.empty() ? "; 'assay list' shows them all" : hint);
  }
  return {picked.begin(), picked.end()};
}

std::vector<Benchmark> select_benchmarks(std::vector<Benchmark> all,
                                         const std::vector<std::string>& wanted) {
  if (all.empty())
    fail("there are no benchmarks; write rules/NAME.yaml with a line such as 'run: ./program'");
  std::vector<std::string> known;
  std::ranges::transform(all, std::back_inserter(known), &Benchmark::name);
  const std::vector<std::string> picked = select_names(known, wanted);
  std::erase_if(all, [&](const Benchmark& benchmark) {
    return !std::ranges::binary_search(picked, benchmark.name);
  });
  return all;
}

}  // namespace assay
