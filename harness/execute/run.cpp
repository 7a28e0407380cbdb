// The half of the Executor that runs a built program and captures its outputs.
#include <unistd.h>

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"
#include "execute/command_env.h"
#include "execute/executor.h"
#include "execute/gpu/activity_log.h"
#include "execute/gpu/copies.h"
#include "execute/gpu/launch_failure.h"
#include "execute/gpu/observation.h"
#include "execute/launch.h"
#include "execute/logs.h"
#include "execute/output_files.h"
#include "execute/outside_programs.h"
#include "execute/through.h"
#include "execute/trouble.h"
#include "os/checksum.h"
#include "os/compiled_files.h"
#include "os/files.h"

namespace assay {
namespace {

// A stream's file is made only once there is something in it, so a missing one may be either.
void add_streams(Capture& capture, const Exit& exit) {
  uint64_t bytes = 0;
  for (const char* stream : {kStdout, kStderr}) {
    std::error_code empty;
    const uint64_t size = fs::file_size(capture.folder / stream, empty);
    bytes +=
        capture.outputs.files
            .emplace_back(OutputFile{stream, capture.folder / stream, empty ? 0 : size, false, ""})
            .size;
  }
  if (bytes < exit.stream_bytes || (bytes == 0 && !fs::exists(capture.folder)))
    fail("{} has vanished", capture.folder.string());
}

Stage stage_of(const Exit& exit) {
  if (exit.kind == Exit::Kind::kTimedOut) return Stage::kTimeout;
  return exit.kind == Exit::Kind::kTooMuchOutput ? Stage::kOutput : Stage::kRun;
}

void warn_of_unwatched(const SharedFolders& folders, Capture& capture) {
  for (const auto& shared : folders) {
    if (shared->is_watched() || shared->kind() == SharedFolder::Kind::kBuild ||
        ::access(shared->folder().c_str(), W_OK) != 0)
      continue;
    capture.warnings.push_back(
        {WarningKind::kSharedFolder,
         printable(fmt::format("all sides reach {}, which is too large or closed to be watched; "
                               "one that writes there could decide what another reads. Link only "
                               "the part that is read, or make it read-only",
                               display_path(shared->folder()))),
         printable(shared->folder().native())});
  }
}

std::map<std::string, std::string> other_files_in(const Workspace& workspace, const RunSpec& spec) {
  constexpr size_t kMostFiles = 100;
  const Build& build = workspace.build();
  const fs::path start = (build.folder / build.spec.source.dir).lexically_normal();
  std::map<std::string, std::string> checksums;
  for (const std::string& written : workspace.written_by_last_run()) {
    const fs::path path = build.parent / written;
    const std::string name = path.lexically_relative(start);
    const auto is_output = [&](const OutputRule& rule) {
      return !is_captured(rule.file) &&
             path_matches(glob_for(start.native()) + "/" + rule.file, path.native());
    };
    std::error_code unreadable;
    if (!fs::is_regular_file(fs::symlink_status(path, unreadable)) ||
        ::access(path.c_str(), R_OK) != 0 || std::ranges::any_of(spec.outputs, is_output) ||
        is_compiled_file(path))
      continue;
    checksums[name] = file_checksum(path);
    if (checksums.size() == kMostFiles) break;
  }
  return checksums;
}

}  // namespace

Capture Executor::start_capture(const Build& build, const RunSpec& spec, const fs::path& folder) {
  Capture capture = {.variant = build.variant.name,
                     .folder = folder,
                     .build = build.figures,
                     .executables = build.executables};
  std::vector<PrivatePath>& paths = capture.outputs.paths;
  for (const fs::path& work : {build.folder, build.original}) {
    if (work.empty()) continue;
    paths.push_back({work.string(), "<work>"});
    if (build.spec.source.folder.empty()) paths.push_back({work.filename().string(), "<work>"});
  }
  paths.push_back({build.temporary->path().string(), "<tmp>"});
  std::ranges::copy(build.inputs->private_paths(), std::back_inserter(paths));
  // A path in the mirror then reads as the same path in the working tree does.
  if (const Revision* revision = sources_.revision(build.variant.revision))
    paths.push_back({revision->mirror().string() + "/", "/"});
  for (const OutputRule& rule : spec.outputs) {
    if (is_glob(rule.file)) capture.globs.push_back(rule.file);
  }
  return capture;
}

Capture Executor::capture(const Build& build, const RunSpec& spec, const RunOptions& options) {
  if (!fs::exists(build.parent)) fail("{} has vanished", build.parent.string());
  remove_tree(options.folder);
  make_folders(options.folder);
  if (build.spec.is_the_test) {
    Capture built = start_capture(build, spec, options.folder);
    add_streams(built, {});
    for (OutputFile& file : built.outputs.files) file.origin = "no run";
    built.exit_status = 0;
    return built;
  }
  OutputFiles files(build.spec.source, spec.outputs, build.folder);
  files.begin_run();

  Process process = process_for(build, levels_of(build.spec, spec), spec.limits);
  process.arguments = launch_arguments(spec.command, build.variant.launcher, process.env);
  if (!spec.stdin_file.empty())
    process.stdin_file = process.folder / expand_variables(spec.stdin_file, process.env).text;
  process.stdout_file = options.folder / kStdout;
  process.stderr_file = spec.merge_stderr ? process.stdout_file : options.folder / kStderr;
  std::optional<CopyRecording> copies;
  process.other_output = [&] { return files.bytes() + (copies ? copies->bytes() : 0); };
  Capture capture = start_capture(build, spec, options.folder);
  const Process plain =
      std::ranges::any_of(spec.outputs,
                          [](const OutputRule& rule) { return rule.through.has_value(); })
          ? process
          : Process();

  if (options.preload) add_preload(*options.preload, process.env);
  const fs::path gpu_logs = options.folder / "gpu";
  capture.skipped_from_gpu = options.skip_from_gpu;
  if (has_from_gpu(spec.outputs) && !options.skip_from_gpu)
    copies.emplace(options.folder / kFromGpu, process.env);
  const auto unobserved =
      options.observe_gpu || copies ? inject(process.env, gpu_logs) : std::nullopt;
  if (launches_here(build.variant.launcher)) process.metering = options.metering;
  const Exit exit = runner_.run(process);
  process.metering = Metering::kNone;
  capture.usage = exit.usage;
  if (options.is_judged) {
    capture.outside_programs = changed_programs(
        spec.command, process, {run_.path(), build.parent, build.temporary->path()}, started_);
  }
  add_streams(capture, exit);
  require_free_space(options.folder);
  capture.seconds = exit.seconds;
  capture.signalled = exit.kind == Exit::Kind::kSignalled;
  if (exit.kind != Exit::Kind::kExited && !capture.signalled) {
    capture.failure = {exit.description, log_of(capture), stage_of(exit)};
    return capture;
  }

  capture.exit_status = exit.code + (capture.signalled ? kSignalStatus : 0);
  if (const auto problem = files.collect(options.folder, capture.outputs))
    capture.failure = {*problem, log_of(capture), Stage::kOutput};
  for (OutputFile& file : capture.outputs.files)
    file.origin = origin_of(file.name, build.spec.source, spec);
  if (!capture.failure) capture.failure = pass_through(spec.outputs, plain, runner_, capture);
  if (options.observe_gpu && !capture.signalled) {
    add_gpu_activity(capture, unobserved ? GpuActivity{unobserved}
                                         : activity_of(process, [&](const Process& again) {
                                             runner_.run(again);
                                           }));
  }
  if (copies && !capture.failure) copies->add_to(capture, unobserved);
  return capture;
}

Capture Executor::run(Workspace& workspace, const RunSpec& spec, const RunOptions& options) {
  const Build& build = workspace.build();
  try {
    const Jobs::Slot slot(jobs_, fmt::format("{} ({})", options.doing, build.variant.name));
    const SharedFolders shared = with_inputs(build);
    SharedFolderGuard guard(shared);
    if (guard.refusal()) return {.variant = build.variant.name, .failure = guard.refusal()};
    workspace.begin_run();
    const int64_t start = file_clock_now();
    Capture result = capture(build, spec, options);
    workspace.end_run();
    if (options.is_judged && !result.failure) result.other_files = other_files_in(workspace, spec);
    const SharedFolders linked = linked_from(build, build.parent, workspace.new_links());
    for (const SharedFolders* folders : {&shared, &linked}) warn_of_unwatched(*folders, result);
    if (const auto damage = guard.find_damage()) {
      result.failure = damage->failure;
      result.was_disturbed = damage->was_disturbed;
      result.exit_status.reset();
    } else if (const auto written = sources_.written_through_new_link(shared, linked, start)) {
      result.failure = written;
    } else if (build.inputs->was_made_unasked()) {
      result.failure = {
          .reason = "or a side beside it made $ASSAY_INPUTS, which only 'prepare' may fill",
          .blameless = true};
    }
    return result;
  } catch (const std::runtime_error& error) {
    // What it wrote may be what filled the disk.
    std::error_code ignored;
    fs::remove_all(options.folder, ignored);
    return blameless_capture(build.variant.name, error);
  }
}

}  // namespace assay
