#include "execute/executor.h"

#include "execute/command_env.h"
#include "execute/gpu/activity_log.h"
#include "execute/output_files.h"
#include "os/files.h"
#include "os/host.h"
#include "os/tree.h"

namespace assay {
namespace {

constexpr size_t kLogLines = 12;

std::string command_line_of(const Process& process) {
  std::string line = "(cd " + shell_quote(display_path(process.folder)) + " &&";
  for (const auto& [name, value] : process.env) {
    const auto own = caller_environment().find(name);
    const bool inherited = own != caller_environment().end() && own->second == value;
    if (!inherited && name != "PWD") line += fmt::format(" {}={}", name, shell_quote(value));
  }
  line += " " + to_string(Command{.words = process.arguments});
  if (!process.stdin_file.empty()) line += " < " + shell_quote(process.stdin_file.string());
  return line + ")";
}

// A compiler's first error matters more than its last.
std::string build_log_of(const fs::path& log) {
  if (!fs::exists(log)) return "";
  std::string start(1 << 16, '\0');
  start.resize(FileSource(log).read(start));
  std::string tail = read_tail(log, kLogLines);
  for (const std::string_view line : split_lines(start)) {
    if (!contains(lower_case(line), "error:")) continue;
    const std::string first = one_line(line);
    return contains(tail, first) ? tail : first + "\n…\n" + read_tail(log, kLogLines - 2);
  }
  return tail;
}

fs::path copy_folder_in(const fs::path& parent, const Project& project, const Source& source) {
  if (source.folder.empty()) return parent;
  return parent / (project.root / source.folder / "").lexically_normal().parent_path().filename();
}

void add_gpu_activity(Execution& execution, const GpuActivity& activity) {
  Capture& capture = execution.capture;
  if (activity.unobserved) {
    capture.warnings.push_back(
        {"gpu-unobserved", fmt::format("what {} did on the GPU could not be seen: {}",
                                       capture.variant, *activity.unobserved)});
  } else if (!activity.kernels.empty()) {
    execution.gpu = activity;
  } else if (!capture.failure) {
    capture.failure = {
        "launched no kernel, although it is a gpu variant: it fell back to the host, or its "
        "launches failed",
        log_of(capture)};
  }
}

}  // namespace

Workspace::Workspace(const Project& project, const Variant& variant, const Mode& settings,
                     const fs::path& parent, fs::path inputs)
    : project_(project),
      variant_(variant),
      settings_(settings),
      folder_(copy_folder_in(parent, project, settings.source)),
      inputs_(std::move(inputs)) {}

void Workspace::copy_source() const {
  const Source& source = settings_.source;
  if (source.folder.empty()) return make_folders(folder_);
  copy_tree(project_.root / source.folder, folder_,
            {source.link, {project_.state, project_.root / ".assay"}});
}

void Workspace::remove() const {
  remove_tree(settings_.source.folder.empty() ? folder_ : folder_.parent_path());
}

Process Workspace::process_for(const Command& command, const std::optional<Command>& launcher,
                               double timeout) const {
  const std::string& dir = settings_.source.dir;
  Process process = {.arguments = arguments_of(command, launcher),
                     .env = command_environment(project_, variant_, settings_, inputs_),
                     .folder = dir.empty() || dir == "." ? folder_ : folder_ / dir,
                     .timeout = timeout};
  process.env["PWD"] = process.folder.string();
  return process;
}

std::optional<Capture> Workspace::build(const fs::path& log) const {
  return settings_.build ? run_step("build", *settings_.build, log) : std::nullopt;
}

std::optional<Capture> Workspace::prepare(const Command& command, const fs::path& log) const {
  return run_step("prepare", command, log);
}

std::optional<Capture> Workspace::run_step(const std::string& step, const Command& command,
                                           const fs::path& log) const {
  make_folders(log.parent_path());
  Process process = process_for(command, std::nullopt, settings_.timeout);
  process.stdout_file = process.stderr_file = log;
  // A small max_output is meant for the program, not for a talkative build.
  process.max_output = std::max(settings_.max_output, Mode().max_output);
  const Exit exit = run_process(process);
  require_free_space(folder_);
  if (exit.exited_with(0)) return std::nullopt;
  return Capture{
      .variant = variant_.name,
      .folder = log.parent_path(),
      .command = command_line_of(process),
      .failure = Failure{fmt::format("did not {}: the command {}", step, exit.description),
                         build_log_of(log)},
      .seconds = exit.seconds};
}

Execution Workspace::run(const Mode& mode, const fs::path& output_folder, bool observe_gpu) const {
  remove_tree(output_folder);
  make_folders(output_folder);
  const OutputFiles files(mode, folder_);
  files.remove();

  Process process = process_for(mode.run, variant_.launcher, mode.timeout);
  if (!mode.stdin_file.empty())
    process.stdin_file = process.folder / expand_variables(mode.stdin_file, process.env).text;
  process.stdout_file = output_folder / kStdout;
  process.stderr_file = output_folder / kStderr;
  process.max_output = mode.max_output;
  process.other_output = [&] { return files.bytes(); };

  Execution execution;
  Capture& capture = execution.capture;
  capture = {
      .variant = variant_.name, .folder = output_folder, .command = command_line_of(process)};
  capture.outputs.paths = {{folder_.string(), "<work>"}, {inputs_.string(), "<inputs>"}};
  if (settings_.source.folder.empty())
    capture.outputs.paths.push_back({folder_.filename().string(), "<work>"});
  for (const OutputRule& rule : mode.outputs) {
    if (is_glob(rule.file)) capture.globs.push_back(rule.file);
  }
  const fs::path gpu_logs = output_folder / "gpu";
  const auto unobserved = observe_gpu ? inject(process.env, gpu_logs) : std::nullopt;

  const Exit exit = run_process(process);
  require_free_space(output_folder);
  execution.wall = capture.seconds = exit.seconds;
  for (const fs::path& stream : {process.stdout_file, process.stderr_file}) {
    std::error_code empty;
    const uint64_t size = fs::file_size(stream, empty);
    capture.outputs.files.push_back({stream.filename().string(), stream, empty ? 0 : size});
  }
  std::optional<std::string> problem = exit.description;
  if (exit.kind == Exit::Kind::kExited) {
    capture.exit_status = exit.code;
    problem = files.collect(output_folder, capture.outputs);
  }
  if (problem) capture.failure = {*problem, log_of(capture)};
  if (observe_gpu && capture.exit_status)
    add_gpu_activity(execution, unobserved ? GpuActivity{unobserved} : read_activity(gpu_logs));
  return execution;
}

std::string log_of(const Capture& capture) {
  const std::string errors = read_tail(capture.folder / kStderr, kLogLines);
  return errors.empty() ? read_tail(capture.folder / kStdout, kLogLines / 2) : errors;
}

}  // namespace assay
