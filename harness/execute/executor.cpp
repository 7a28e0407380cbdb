#include "execute/executor.h"

#include "execute/command_env.h"
#include "execute/gpu/activity_log.h"
#include "execute/gpu/observation.h"
#include "execute/logs.h"
#include "execute/output_files.h"
#include "os/files.h"
#include "os/tree.h"

namespace assay {
namespace {

constexpr const char* kChangedInputs =
    "changed $ASSAY_INPUTS, which every variant reads; write to the current folder instead";

fs::path copy_folder_in(const fs::path& parent, const Project& project, const Source& source) {
  if (source.folder.empty()) return parent;
  return parent / (project.root / source.folder / "").lexically_normal().parent_path().filename();
}

}  // namespace

Process Executor::process_for(const Build& build, std::vector<std::string> arguments,
                              const Limits& limits) const {
  const std::string& dir = build.spec.source.dir;
  Process process = {
      .arguments = std::move(arguments),
      .env = command_environment(project_, build.variant, build.spec.env, build.inputs->folder()),
      .folder = dir.empty() || dir == "." ? build.folder : build.folder / dir,
      .timeout = limits.timeout,
      .max_output = limits.max_output};
  process.env["PWD"] = process.folder.string();
  return process;
}

Build Executor::copy_and_build(const BuildSpec& spec, const Variant& variant,
                               const BuildOptions& options, std::string_view step) {
  Build build = {spec,           variant,
                 options.parent, copy_folder_in(options.parent, project_, spec.source),
                 options.inputs, options.inputs->failure};
  if (build.failure) return build;
  if (spec.source.folder.empty()) {
    make_folders(build.folder);
  } else {
    copy_tree(project_.root / spec.source.folder, build.folder,
              {spec.source.link, {project_.state, project_.root / ".assay"}});
  }
  if (options.after_copy) options.after_copy(build.folder);
  if (!spec.command) return build;

  make_folders(options.log.parent_path());
  // A small max_output is meant for the program, not for a talkative build.
  Process process =
      process_for(build, arguments_of(*spec.command),
                  {spec.limits.timeout, std::max(spec.limits.max_output, Limits().max_output)});
  process.stdout_file = process.stderr_file = options.log;
  const Exit exit = runner_.run(process);
  require_free_space(build.folder);
  if (exit.exited_with(0)) return build;
  build.failure =
      Capture{.variant = variant.name,
              .folder = options.log.parent_path(),
              .command = command_line_of(process),
              .failure = Failure{fmt::format("did not {}: the command {}", step, exit.description),
                                 build_log_of(options.log)},
              .seconds = exit.seconds};
  return build;
}

std::shared_ptr<Inputs> Executor::prepare(const Benchmark& benchmark, const Variant& reference,
                                          const fs::path& stem, const fs::path& log) {
  auto inputs = std::make_shared<Inputs>(benchmark, stem);
  if (!inputs->in_use()) return inputs;
  const Jobs::Slot slot(jobs_, "preparing " + benchmark.name);
  make_folders(inputs->folder());
  if (benchmark.prepare) {
    inputs->failure =
        copy_and_build(*benchmark.prepare, reference,
                       {.parent = inputs->preparation(), .log = log, .inputs = inputs}, "prepare")
            .failure;
  }
  if (!inputs->failure) inputs->remember();
  return inputs;
}

Build Executor::build(const BuildSpec& spec, const Variant& variant, const BuildOptions& options) {
  const bool reads_inputs = spec.command && mentions_inputs(*spec.command);
  const auto alone = reads_inputs ? options.inputs->take_alone() : std::unique_lock<std::mutex>();
  const Jobs::Slot slot(jobs_, fmt::format("building {} ({})", options.label, variant.name));
  Build build = copy_and_build(spec, variant, options, "build");
  if (reads_inputs && !build.inputs->failure && build.inputs->undo_changes()) {
    build.failure = Capture{.variant = variant.name,
                            .failure = Failure{fmt::format("has a build that {}", kChangedInputs)}};
  }
  return build;
}

Capture Executor::capture(const Build& build, const RunSpec& spec, const RunOptions& options) {
  remove_tree(options.folder);
  make_folders(options.folder);
  const OutputFiles files(build.spec.source, spec.outputs, build.folder);
  files.remove();

  Process process =
      process_for(build, arguments_of(spec.command, build.variant.launcher), spec.limits);
  if (!spec.stdin_file.empty())
    process.stdin_file = process.folder / expand_variables(spec.stdin_file, process.env).text;
  process.stdout_file = options.folder / kStdout;
  process.stderr_file = options.folder / kStderr;
  process.other_output = [&] { return files.bytes(); };

  Capture capture = {
      .variant = build.variant.name, .folder = options.folder, .command = command_line_of(process)};
  capture.outputs.paths = {{build.folder.string(), "<work>"}};
  std::ranges::copy(build.inputs->private_paths(), std::back_inserter(capture.outputs.paths));
  if (build.spec.source.folder.empty())
    capture.outputs.paths.push_back({build.folder.filename().string(), "<work>"});
  for (const OutputRule& rule : spec.outputs) {
    if (is_glob(rule.file)) capture.globs.push_back(rule.file);
  }

  const fs::path gpu_logs = options.folder / "gpu";
  const auto unobserved = options.observe_gpu ? inject(process.env, gpu_logs) : std::nullopt;
  const Exit exit = runner_.run(process);
  require_free_space(options.folder);
  capture.seconds = exit.seconds;
  for (const fs::path& stream : {process.stdout_file, process.stderr_file}) {
    std::error_code empty;
    const uint64_t size = fs::file_size(stream, empty);
    capture.outputs.files.push_back({stream.filename().string(), stream, empty ? 0 : size});
  }

  std::optional<std::string> problem = exit.description;
  if (exit.kind == Exit::Kind::kExited) {
    capture.exit_status = exit.code;
    problem = files.collect(options.folder, capture.outputs);
  }
  if (problem) capture.failure = {*problem, log_of(capture)};
  if (options.observe_gpu && capture.exit_status)
    add_gpu_activity(capture, unobserved ? GpuActivity{unobserved} : read_activity(gpu_logs));
  return capture;
}

Capture Executor::run(const Build& build, const RunSpec& spec, const RunOptions& options) {
  Inputs& inputs = *build.inputs;
  if (const auto& failure = inputs.failure ? inputs.failure : build.failure) return *failure;
  const auto alone = inputs.take_alone();
  if (inputs.spoiled()) {
    return {
        .variant = build.variant.name,
        .failure = Failure{
            "could not run, through no fault of its own: an earlier run changed $ASSAY_INPUTS"}};
  }
  const Jobs::Slot slot(jobs_, fmt::format("{} ({})", options.doing, build.variant.name));
  Capture result = capture(build, spec, options);
  if (inputs.undo_changes()) result.failure = {kChangedInputs};
  if (inputs.was_made_unasked())
    result.failure = {"or a side beside it made $ASSAY_INPUTS, which only 'prepare' may fill"};
  return result;
}

}  // namespace assay
