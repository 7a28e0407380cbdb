#include "run/shards/merge.h"

#include <algorithm>
#include <climits>
#include <map>
#include <set>
#include <tuple>

#include "base/json.h"
#include "judge/suspicions.h"
#include "os/checksum.h"
#include "os/files.h"
#include "run/run.h"
#include "store/formats/report_json.h"

namespace assay {
namespace {

constexpr uint64_t kLargestReport = 1'000'000'000;

std::optional<std::string> why_foreign(const Report& shard, const Report& first) {
  if (shard.shard->count != first.shard->count) return "it was split into another number of shards";
  if (shard.reference != first.reference || shard.candidates != first.candidates)
    return "its variants differ";
  if (shard.commit != first.commit) return "it ran at another commit";
  if (shard.shard->plan != first.shard->plan) return "its rules, benchmarks or flags differ";
  if (shard.shard->sources != first.shard->sources) return "its sources differ";
  return std::nullopt;
}

// An optional variant has no version on a machine that lacks it.
std::optional<std::string> why_versions_differ(const Toolchain& one, const Toolchain& other) {
  if (one.version.empty() || other.version.empty()) return std::nullopt;
  if (one.version != other.version)
    return fmt::format("its {} is '{}', not '{}'", one.variant, one.version, other.version);
  if (!one.version_checksum.empty() && !other.version_checksum.empty() &&
      one.version_checksum != other.version_checksum)
    return fmt::format("the 'version' of its {} printed other lines", one.variant);
  return std::nullopt;
}

std::optional<std::string> why_variables_differ(const Toolchain& one, const Toolchain& other) {
  if (one.env == other.env) return std::nullopt;
  return fmt::format("its {} has other variables: {}, not {}", one.variant, one_line(one.env),
                     one_line(other.env));
}

// Each variant against the first shard that has a version of it.
void check_toolchains(const std::vector<ShardReport>& shards,
                      std::optional<std::string> (*why_differ)(const Toolchain&,
                                                               const Toolchain&)) {
  std::map<std::string, std::pair<const Toolchain*, const std::string*>> firsts;
  for (const auto& [file, report] : shards) {
    for (const Toolchain& toolchain : report.toolchains) {
      auto& [first, first_file] =
          firsts.try_emplace(toolchain.variant, &toolchain, &file).first->second;
      if (const auto why = why_differ(toolchain, *first))
        fail("{} belongs to another run than {}: {}", file, *first_file, *why);
      if (first->version.empty()) std::tie(first, first_file) = std::pair(&toolchain, &file);
    }
  }
}

// Not for the tasks of one Slurm job, whose variables differ only by what Slurm gives each.
void check_variables(const std::vector<ShardReport>& shards) {
  check_toolchains(shards, why_variables_differ);
  const ShardReport& first = shards.front();
  for (const auto& [file, report] : shards) {
    if (report.shard->plan == first.report.shard->plan &&
        report.shard->variables != first.report.shard->variables)
      fail("{} belongs to another run than {}: its rules took other variables from the caller",
           file, first.file);
  }
}

}  // namespace

ShardReport read_shard(const std::string& file) {
  const std::string bytes = read_file(file, kLargestReport);
  if (bytes.empty()) fail("{} is empty: the run of that shard did not finish", file);
  ShardReport shard = {file, parse_report(bytes, file)};
  if (!shard.report.shard)
    fail("{} is not a shard; shards come from: assay run --shard I/N --json FILE", file);
  return shard;
}

Report join_shards(std::vector<ShardReport> shards) {
  std::ranges::stable_sort(shards, {},
                           [](const ShardReport& shard) { return shard.report.shard->index; });
  check_toolchains(shards, why_versions_differ);
  for (ShardReport& shard : shards) set_invocation(shard.report, shards.front().report.invocation);
  Report whole = shards.front().report;
  whole.shard.reset();
  whole.results.clear();
  whole.folders.clear();
  Checksum ids;
  std::vector<std::string> hardware;
  for (size_t i = 0; i < shards.size(); ++i) {
    const auto& [file, report] = shards[i];
    if (const auto why = why_foreign(report, shards.front().report))
      fail("{} belongs to another run than {}: {}", file, shards.front().file, *why);
    if (i > 0 && shards[i - 1].report.shard->index == report.shard->index) {
      fail("shard {}/{} is repeated: {} and {}", report.shard->index, report.shard->count,
           shards[i - 1].file, file);
    }
    ids.add_field(report.run);
    hardware.push_back(report.hardware);
    whole.started = std::min(whole.started, report.started);
    whole.seconds = std::max(whole.seconds, report.seconds);
    std::ranges::copy(report.folders, std::back_inserter(whole.folders));
    std::ranges::copy(report.results, std::back_inserter(whole.results));
  }
  // In the shards' order, so that it is the same only if each benchmark had the same machine.
  if (std::set(hardware.begin(), hardware.end()).size() > 1) whole.hardware = join(hardware, " + ");
  whole.run = whole.run.substr(0, whole.run.rfind('-')) + "-" + ids.hex().substr(0, 6);
  std::ranges::stable_sort(whole.results, name_less, &Result::benchmark);
  return whole;
}

Report merge_files(const std::vector<std::string>& files) {
  std::vector<ShardReport> shards;
  std::set<int> present;
  for (const std::string& file : files) {
    shards.push_back(read_shard(file));
    present.insert(shards.back().report.shard->index);
  }
  check_variables(shards);
  const int count = shards.front().report.shard->count;
  Report whole = join_shards(std::move(shards));
  constexpr size_t kMostNamed = 20;
  std::vector<std::string> missing;
  for (int index = 1; index <= count && missing.size() < kMostNamed; ++index) {
    if (!present.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (!missing.empty()) fail("shard {} is missing, so the run is not whole", join(missing, ", "));
  settle_suspicions(whole.results, whole.invocation);
  return whole;
}

bool holds_a_shard(const std::string& file) {
  if (std::error_code absent; !fs::is_regular_file(file, absent)) return false;
  try {
    return parse_json(read_file(file, kLargestReport), {file}).contains("shard");
  } catch (const Error&) {
    return false;
  }
}

void refuse_used_shards(const Report& merged, const std::optional<std::string>& state) {
  if (!state && !find_project_root()) return;
  const std::set<std::string> folders(merged.folders.begin(), merged.folders.end());
  const auto merges = History(find_state(state)).merges_of(folders);
  if (merges.empty() || merges.contains(merged.run)) return;
  const auto& [run, others] = *merges.rbegin();
  const auto used = std::ranges::find_if(
      merged.folders, [&, &others = others](auto& one) { return others.contains(one); });
  fail(
      "shard {} is already a part of run {}, with other shards, so its file may be left from then; "
      "run that shard again, or give --force if it is meant",
      used - merged.folders.begin() + 1, run);
}

std::optional<fs::path> record_merged_run(Report& report, const std::optional<std::string>& state) {
  const auto root = find_project_root();
  if (!root && !state) return std::nullopt;
  const Project project = {root.value_or(fs::path()), find_state(state)};
  // The way from the shards' state folder to their project leads nowhere from another one.
  const bool has_shards_here =
      !report.folders.empty() && is_present(project.state / "runs" / report.folders.front());
  if (!has_shards_here && !report.project.empty() && fs::path(report.project).is_relative())
    report.project = root ? identity_of(project).folder : "";
  // Without the suite's own limits, nothing may be cleared away.
  const Suite keep_all = {.keep_runs = INT_MAX, .keep_history = INT_MAX};
  record_run(project, root && fs::exists(*root / "rules") ? load_rules(project).suite : keep_all,
             report);
  return project.state;
}

}  // namespace assay
