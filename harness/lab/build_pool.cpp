#include "lab/build_pool.h"

#include <algorithm>

#include "base/text.h"
#include "execute/build_key.h"
#include "execute/command_env.h"
#include "lab/spoiled_build.h"

namespace assay {

BuildPool::BuildPool(const Plan& plan, Sources& sources, Executor& executor, fs::path folder,
                     bool all_repeat)
    : plan_(plan),
      sources_(sources),
      executor_(executor),
      folder_(std::move(folder)),
      users_(plan.benchmarks.size()) {
  struct KnownGroup {
    std::shared_ptr<BuildGroup> group;
    size_t first_user;
  };
  std::map<std::string, std::shared_ptr<InputsGroup>> all_inputs;
  std::map<std::string, KnownGroup> all_groups;
  for (size_t index = 0; index < users_.size(); ++index) {
    const Benchmark& benchmark = plan.benchmarks[index];
    User& user = users_[index];
    auto& inputs = benchmark.prepare ? all_inputs[prepare_key(benchmark)] : user.inputs;
    if (!inputs) inputs = std::make_shared<InputsGroup>();
    user.inputs = inputs;
    if (benchmark.prepare) inputs->limits = widest(inputs->limits, benchmark.prepare->limits);

    for (const Mode& mode : benchmark.modes) {
      const size_t first = benchmark.build_group(mode);
      std::shared_ptr<BuildGroup> group = first < user.groups.size() ? user.groups[first] : nullptr;
      if (!group) {
        group = std::make_shared<BuildGroup>(
            BuildGroup{fmt::format("{}.{}", stem_of(index).string(), first), mode.build.limits});
        if (const std::string key = build_key(benchmark, mode); !key.empty() && !mode.skip) {
          const KnownGroup& known =
              all_groups.try_emplace(key, KnownGroup{group, index}).first->second;
          group = known.group;
          if (known.first_user != index) users_[known.first_user].leads_others = true;
        }
        if (std::ranges::count(user.groups, group) == 0) ++group->users;
      }
      group->limits = widest(group->limits, mode.build.limits);
      group->repeats = group->repeats || all_repeat || may_repeat(benchmark);
      user.groups.push_back(group);
    }
  }
}

bool BuildPool::may_repeat(const Benchmark& benchmark) const {
  return std::ranges::any_of(benchmark.modes, [&](const Mode& mode) {
    return mode.repeat > 1 || mode.uses_rounding() || (mode.is_timed() && !plan_.request.no_timing);
  });
}

// Of plain characters, since a case's name is data, and not every build quotes its folder.
fs::path BuildPool::stem_of(size_t benchmark) const {
  constexpr size_t kLongest = 40;
  std::string name =
      fs::path(plan_.benchmarks[benchmark].name).filename().string().substr(0, kLongest);
  std::ranges::replace_if(
      name, [](char c) { return !is_letter(c) && !is_digit(c) && c != '-'; }, '_');
  return folder_ / "work" / fmt::format("{}-{}", name, benchmark);
}

std::shared_ptr<Inputs> BuildPool::inputs(size_t benchmark, const Variant& variant) {
  const Benchmark& user = plan_.benchmarks[benchmark];
  const std::string version =
      user.prepare ? sources_.version_of(*user.prepare, plan_.reference().variant, variant.revision)
                   : "";
  InputsGroup& group = *users_[benchmark].inputs;
  const std::lock_guard lock(group.mutex);
  if (const auto known = group.inputs.find(version); known != group.inputs.end())
    return known->second;

  const size_t number = group.inputs.size();
  const fs::path stem = fmt::format("{}.{:03}", stem_of(benchmark).string(), number);
  if (!user.prepare) return group.inputs[version] = executor_.prepare(user, variant, stem, {});
  // It is always the reference's toolchain that prepares.
  Variant preparer = plan_.reference().variant;
  preparer.revision = variant.revision;
  Benchmark patient = user;
  patient.prepare->limits = group.limits;
  const fs::path logs =
      folder_ / "prepares" / user.name / (number == 0 ? "" : std::to_string(number));
  return group.inputs[version] = executor_.prepare(patient, preparer, stem, logs / "prepare.log");
}

BuildRef BuildPool::build(size_t benchmark, size_t mode, const Side& side, Generation generation,
                          const fs::path& log) {
  const std::shared_ptr<Inputs> prepared = inputs(benchmark, side.variant);
  BuildGroup& group = *users_[benchmark].groups[mode];
  const std::lock_guard lock(mutex_);
  BuildRef& build = group.builds[{side.number, generation}];
  if (build) return build;

  const Benchmark& user = plan_.benchmarks[benchmark];
  BuildRef of_reference;
  BuildRef unspoiled;
  if (generation == Generation::kSpoiled) {
    of_reference = group.builds.at({0, Generation::kFirst});
    unspoiled = group.builds.at({side.number, Generation::kFirst});
  }
  const auto make = [=, this, &user, &side, limits = group.limits](const fs::path& parent,
                                                                   size_t number) {
    BuildSpec spec = user.modes[mode].build;
    spec.limits = limits;
    const BuildOptions options = {
        .label = user.name,
        .parent = parent,
        .log = number == 0 ? log : log.parent_path() / std::to_string(number) / log.filename(),
        .inputs = prepared,
        .record_source = side.is_reference() && generation == Generation::kFirst && number == 0};
    if (!unspoiled) return executor_.build(spec, side.variant, options);

    const Build& made = unspoiled->made();
    Environment real;  // the candidate's, and the reference's for what that leaves unset
    for (const Variant* one : {&side.variant, &plan_.reference().variant}) {
      real.merge(command_environment(
          *one, levels_of(spec), {sources_.project_at(one->revision), prepared->folder()}, parent));
    }
    return spoiled_build(
        toolchain_probe(made, made.executables == of_reference->made().executables), real,
        log.parent_path(), side.variant, spec,
        [&](const BuildSpec& spoiled, const Variant& variant) {
          return executor_.build(spoiled, variant, options);
        });
  };
  BuildUse use = group.repeats ? BuildUse::kRepeatedly : BuildUse::kOnce;
  if (group.users > 1) use = BuildUse::kShared;
  const fs::path stem =
      fmt::format("{}.{:03}.{}", group.stem.string(), side.number, static_cast<int>(generation));
  return build = std::make_shared<SharedBuild>(SharedBuild::Settings{
             .stem = stem, .make = make, .side = side.number, .use = use, .users = group.users});
}

void BuildPool::release(size_t benchmark, bool keep) {
  const User user = std::exchange(users_[benchmark], {});
  if (!keep) return;
  user.inputs->is_kept = true;
  const std::lock_guard lock(mutex_);
  for (const auto& group : user.groups) {
    for (const auto& [key, build] : group->builds) build->keep();
  }
}

BuildPool::InputsGroup::~InputsGroup() {
  if (is_kept) return;
  try {
    for (const auto& [version, prepared] : inputs) prepared->remove();
  } catch (const std::exception&) {
    // What is left goes when the run's folder does.
  }
}

}  // namespace assay
