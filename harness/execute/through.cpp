#include "execute/through.h"

#include <algorithm>

#include "base/text.h"
#include "execute/logs.h"
#include "os/files.h"

namespace assay {
namespace {

std::string raw_name(const std::string& stream) { return ".raw/" + stream; }

}  // namespace

std::optional<Command> through_of(const std::string& output, const std::vector<OutputRule>& rules) {
  for (const OutputRule& rule : rules) {
    if (rule.through && rule.declares(output)) return rule.through;
  }
  return std::nullopt;
}

const OutputFile* raw_stream(const Capture& capture, const std::string& stream) {
  const std::vector<OutputFile>& files = capture.outputs.files;
  auto found = std::ranges::find(files, raw_name(stream), &OutputFile::name);
  if (found == files.end()) found = std::ranges::find(files, stream, &OutputFile::name);
  return found == files.end() ? nullptr : &*found;
}

std::string origin_of(const std::string& output, const Source& source, const RunSpec& spec) {
  std::string origin = is_stream(output) && spec.merge_stderr ? "both streams" : "";
  for (const OutputRule& rule : spec.outputs) {
    if (rule.as == output) origin = rule.file;
  }
  if (!source.dir.empty() && source.dir != ".") origin += " in " + source.dir;
  const auto through = through_of(output, spec.outputs);
  return printable(through ? origin + " | " + to_string(*through) : origin);
}

std::optional<Failure> pass_through(const std::vector<OutputRule>& rules, const Process& like,
                                    CommandRunner& runner, Capture& capture) {
  std::vector<OutputFile> raw_streams;
  for (size_t i = 0; i < capture.outputs.files.size(); ++i) {
    OutputFile& file = capture.outputs.files[i];
    const auto through = through_of(file.name, rules);
    if (!through) continue;
    const fs::path folder = capture.folder / "through" / std::to_string(i);
    make_folders(folder);
    const Process process = {.arguments = arguments_of(*through),
                             .env = like.env,
                             .folder = like.folder,
                             .stdin_file = file.size > 0 ? file.path : fs::path(),
                             .stdout_file = folder / kStdout,
                             .stderr_file = folder / kStderr,
                             .timeout = like.timeout,
                             .max_output = like.max_output};
    const Exit exit = runner.run(process);
    if (!exit.exited_with(0)) {
      return Failure{fmt::format("wrote '{}', on which '{}' {}", file.name,
                                 one_line(to_string(*through)), exit.description),
                     log_of({.folder = folder}), Stage::kOutput};
    }
    if (is_stream(file.name)) raw_streams.push_back({raw_name(file.name), file.path, file.size});
    file.path = process.stdout_file;
    file.size = exit.stream_bytes > 0 && fs::exists(file.path) ? fs::file_size(file.path) : 0;
  }
  std::ranges::move(raw_streams, std::back_inserter(capture.outputs.files));
  return std::nullopt;
}

}  // namespace assay
