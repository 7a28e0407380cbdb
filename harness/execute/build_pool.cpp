#include "execute/build_pool.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "execute/build_key.h"
#include "os/files.h"

namespace assay {

BuildPool::BuildPool(Executor& executor, fs::path folder, Side reference,
                     const std::vector<Benchmark>& benchmarks)
    : executor_(executor),
      folder_(std::move(folder)),
      reference_(std::move(reference)),
      benchmarks_(benchmarks),
      users_(benchmarks.size()) {
  std::map<std::string, std::shared_ptr<InputsGroup>> all_inputs;
  std::map<std::string, std::pair<std::shared_ptr<BuildGroup>, size_t>>
      all_groups;  // with their first users
  for (size_t index = 0; index < benchmarks.size(); ++index) {
    const Benchmark& benchmark = benchmarks[index];
    User& user = users_[index];
    auto& inputs = benchmark.prepare ? all_inputs[prepare_key(benchmark)] : user.inputs;
    if (!inputs) inputs = std::make_shared<InputsGroup>();
    user.inputs = inputs;
    ++inputs->unfinished;
    if (benchmark.prepare) inputs->limits = widest(inputs->limits, benchmark.prepare->limits);

    for (const Mode& mode : benchmark.modes) {
      const size_t first = benchmark.build_group(mode);
      std::shared_ptr<BuildGroup> group = first < user.groups.size() ? user.groups[first] : nullptr;
      if (!group) {
        group = std::make_shared<BuildGroup>(
            BuildGroup{fmt::format("{}.{}", stem_of(index).string(), first), mode.build.limits});
        if (const std::string key = build_key(benchmark, mode); !key.empty() && !mode.skip) {
          const auto& [shared, leader] = all_groups.try_emplace(key, group, index).first->second;
          group = shared;
          users_[leader].leads_others = users_[leader].leads_others || leader != index;
        }
        if (std::ranges::count(user.groups, group) == 0) group->unfinished = ++group->users;
      }
      group->limits = widest(group->limits, mode.build.limits);
      group->repeats = group->repeats || std::ranges::any_of(benchmark.modes, [](const Mode& each) {
                         return each.repeat > 1 || each.uses_rounding();
                       });
      user.groups.push_back(group);
    }
  }
}

// Of plain characters, since a case's name is data, and not every build quotes its folder.
fs::path BuildPool::stem_of(size_t benchmark) const {
  constexpr size_t kLongest = 40;
  std::string name = fs::path(benchmarks_[benchmark].name).filename().string().substr(0, kLongest);
  std::ranges::replace_if(
      name, [](char c) { return !is_letter(c) && !is_digit(c) && c != '-'; }, '_');
  return folder_ / "work" / fmt::format("{}-{}", name, benchmark);
}

std::shared_ptr<Inputs> BuildPool::inputs(size_t benchmark) {
  InputsGroup& group = *users_[benchmark].inputs;
  const std::lock_guard lock(group.mutex);
  if (!group.inputs) {
    Benchmark user = benchmarks_[benchmark];
    if (user.prepare) user.prepare->limits = group.limits;
    group.inputs = executor_.prepare(user, reference_.variant, stem_of(benchmark),
                                     folder_ / "prepares" / user.name / "prepare.log");
  }
  return group.inputs;
}

SharedBuild& BuildPool::build(size_t benchmark, size_t mode, const Side& side, int generation) {
  BuildGroup& group = *users_[benchmark].groups[mode];
  const std::lock_guard lock(mutex_);
  // Of one length for all sides: a program may pad the path, and its length moves the stack.
  return group.builds
      .try_emplace({side.number, generation},
                   fmt::format("{}.{:03}.{}", group.stem.string(), side.number, generation))
      .first->second;
}

bool BuildPool::is_last_use(size_t& unfinished, bool& is_kept, bool keep) {
  const std::lock_guard lock(mutex_);
  is_kept = is_kept || keep;
  return --unfinished == 0;
}

void BuildPool::release_groups(const std::vector<std::shared_ptr<BuildGroup>>& groups, bool keep) {
  for (const auto& group : std::set(groups.begin(), groups.end())) {
    if (!is_last_use(group->unfinished, group->keep, keep)) continue;
    for (auto& [key, build] : group->builds) build.remove(group->keep);
  }
}

void BuildPool::unshare(size_t benchmark) {
  auto& groups = users_[benchmark].groups;
  const auto shared = groups;
  for (size_t mode = 0; mode < groups.size(); ++mode) {
    const auto first =
        static_cast<size_t>(std::ranges::find(shared, shared[mode]) - shared.begin());
    const fs::path stem = fmt::format("{}.{}.own", stem_of(benchmark).string(), mode);
    groups[mode] = first < mode ? groups[first]
                                : std::make_shared<BuildGroup>(BuildGroup{
                                      stem, shared[mode]->limits, 1, shared[mode]->repeats, 1});
  }
  release_groups(shared, false);
}

void BuildPool::release(size_t benchmark, bool keep) {
  release_groups(std::exchange(users_[benchmark].groups, {}), keep);
  const auto inputs = std::exchange(users_[benchmark].inputs, nullptr);
  if (is_last_use(inputs->unfinished, inputs->keep, keep) && !inputs->keep && inputs->inputs)
    inputs->inputs->remove();
}

}  // namespace assay
