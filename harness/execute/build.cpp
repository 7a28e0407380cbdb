// The half of the Executor that copies, prepares and builds. execute/run.cpp has the other.
#include <algorithm>
#include <functional>
#include <utility>

#include "execute/command_env.h"
#include "execute/executor.h"
#include "execute/logs.h"
#include "execute/prebuilt_files.h"
#include "execute/trouble.h"
#include "os/checksum.h"
#include "os/compiled_files.h"
#include "os/executables.h"
#include "os/files.h"
#include "os/tree.h"

namespace assay {
namespace {

Executables executables_of(const Build& build, const TreeState& state) {
  Executables found = executables_in(build.folder, state, std::not_fn(has_compiled_file_time),
                                     build.spec.is_the_test);
  // A program in a linked folder is the same for every side.
  for (const auto& shared : build.shared) {
    if (!found.checksum.empty() || !shared->is_watched()) continue;
    found.checksum =
        executables_in(shared->folder(), TreeState(shared->folder()), [](const TreeEntry&) {
          return false;
        }).checksum;
  }
  return found;
}

}  // namespace

bool Build::takes_turns() const {
  return inputs->in_use || std::ranges::any_of(shared, [](const auto& one) {
           return one->is_watched() && one->kind() == SharedFolder::Kind::kLink;
         });
}

Process Executor::process_for(const Build& build, const std::vector<EnvironmentLevel>& levels,
                              const Limits& limits) const {
  const std::string& dir = build.spec.source.dir;
  Process process = {.env = command_environment(build.variant, levels,
                                                {sources_.project_at(build.variant.revision),
                                                 build.inputs->folder(), build.temporary->path()},
                                                build.parent),
                     .folder = dir.empty() || dir == "." ? build.folder : build.folder / dir,
                     .timeout = limits.timeout,
                     .max_output = limits.max_output};
  process.env["PWD"] = process.folder.string();
  return process;
}

std::optional<Capture> Executor::run_build_command(Build& build, const BuildOptions& options,
                                                   Stage stage) {
  const fs::path& log = options.log;
  const BuildSpec& spec = build.spec;
  // A small max_output is meant for the program, not for a talkative build.
  Process process =
      process_for(build, levels_of(spec),
                  {spec.limits.timeout, std::max(spec.limits.max_output, Limits().max_output)});
  process.arguments = arguments_of(*spec.command);
  process.stdout_file = process.stderr_file = log;
  process.metering = options.metering;
  build.log = log;

  Capture failed = {.variant = build.variant.name, .folder = log.parent_path()};
  SharedFolderGuard guard(with_inputs(build));
  failed.failure = guard.refusal();
  if (failed.failure) return failed;
  make_folders(log.parent_path());
  const Exit exit = runner_.run(process);
  if (!fs::exists(log.parent_path())) fail("{} has vanished", log.parent_path().string());
  require_free_space(log.parent_path());
  failed.seconds = build.seconds = exit.seconds;
  build.usage = exit.usage;
  if (const auto damage = guard.find_damage()) {
    failed.failure = damage->failure;
    failed.failure->stage = stage;
    if (!damage->failure.blameless)
      failed.failure->reason =
          fmt::format("has a {} that {}", name_of(stage), damage->failure.reason);
    failed.was_disturbed = damage->was_disturbed;
    return failed;
  }
  if (exit.exited_with(0)) {
    build.figures = BuildFigures{.seconds = exit.seconds};
    return std::nullopt;
  }
  failed.failure = excused_by_log(
      {fmt::format("did not {}: the command {}", name_of(stage), exit.description),
       build_log_of(log), exit.kind == Exit::Kind::kTimedOut ? Stage::kTimeout : stage});
  if (exit.kind == Exit::Kind::kExited) failed.failure->status = exit.code;
  if (fs::exists(log)) failed.outputs.files.push_back({kStderr, log, fs::file_size(log)});
  return failed;
}

void Executor::copy_and_build(Build& build, const BuildOptions& options, Stage stage) {
  const Source& source = build.spec.source;
  build.temporary = run_.new_temporary_folder();
  sources_.copy(source, build.variant.revision, build.folder);
  if (options.after_copy) options.after_copy(build.folder);
  if (source.folder.empty() && !build.spec.command) return;

  TreeState state(build.folder);
  if (options.record_source && !source.folder.empty())
    build.source_checksum = sources_.checksum(source, build.folder, state);
  // `prepare` may well fill a linked folder, since no side has started yet.
  if (stage == Stage::kBuild) build.shared = linked_from(build, build.folder, state.entries());
  const int64_t start = file_clock_now();
  const PrebuiltFiles prebuilt(build.folder, state);
  if (build.spec.command) build.failure = run_build_command(build, options, stage);
  if (build.failure || stage == Stage::kPrepare) return;

  if (build.spec.command) {
    build.doubt = prebuilt.doubt();
    build.temporary->clear();
    state = TreeState(build.folder);
    const SharedFolders before =
        std::exchange(build.shared, linked_from(build, build.folder, state.entries()));
    if (const auto failure = sources_.written_through_new_link(before, build.shared, start))
      build.failure = Capture{.variant = build.variant.name, .failure = failure};
  }
  const Executables executables = executables_of(build, state);
  build.executables = executables.checksum;
  build.made_executables = executables.made;
  build.old_executables = executables.others;
  if (build.figures) {
    build.figures = {build.figures->seconds, executables.code_bytes, executables.checksum,
                     checksum_of(build.parent.string()).substr(0, 12)};
  }
}

Build Executor::build_for(Stage stage, const BuildSpec& spec, const Variant& variant,
                          const BuildOptions& options) {
  Build build = {spec,           variant,
                 options.parent, sources_.copy_folder_in(options.parent, spec.source),
                 options.inputs, options.inputs->failure};
  if (build.failure) build.failure->variant = variant.name;
  try {
    if (!build.failure) copy_and_build(build, options, stage);
  } catch (const std::runtime_error& error) {
    build.failure = blameless_capture(variant.name, error);
  }
  return build;
}

Build Executor::build(const BuildSpec& spec, const Variant& variant, const BuildOptions& options) {
  const Jobs::Slot slot(jobs_, fmt::format("building {} ({})", options.label, variant.name));
  return build_for(Stage::kBuild, spec, variant, options);
}

std::shared_ptr<Inputs> Executor::prepare(const Benchmark& benchmark, const Variant& variant,
                                          const fs::path& stem, const fs::path& log) {
  auto inputs = std::make_shared<Inputs>(Inputs{stem, uses_inputs(benchmark)});
  if (!inputs->in_use) return inputs;
  const Jobs::Slot slot(jobs_, "preparing " + benchmark.name);
  const fs::path folder = inputs->folder();
  make_folders(folder);
  if (benchmark.prepare) {
    const Build prepared =
        build_for(Stage::kPrepare, *benchmark.prepare, variant,
                  {.parent = inputs->preparation(), .log = log, .inputs = inputs});
    inputs->failure = prepared.failure;
    if (prepared.temporary) inputs->paths.push_back({prepared.temporary->path(), "<tmp>"});
    inputs->log = prepared.log;
    inputs->seconds = prepared.seconds;
    inputs->timeout = prepared.spec.limits.timeout;
  }
  if (inputs->failure) return inputs;
  wait_for_file_clock();
  inputs->shared = sources_.linked_from(folder, TreeState(folder).entries(), {folder});
  inputs->shared.push_back(std::make_shared<SharedFolder>(SharedFolder::Kind::kInputs, folder,
                                                          TreeWatch(), inputs->spare()));
  return inputs;
}

SharedFolders Executor::with_inputs(const Build& build) {
  SharedFolders all = build.shared;
  all.insert(all.end(), build.inputs->shared.begin(), build.inputs->shared.end());
  return all;
}

SharedFolders Executor::linked_from(const Build& build, const fs::path& root,
                                    const std::vector<TreeEntry>& entries) {
  return sources_.linked_from(root, entries,
                              {build.inputs->folder(), build.parent, build.temporary->path()});
}

}  // namespace assay
