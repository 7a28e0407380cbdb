#include "execute/through.h"

#include <algorithm>

#include "base/text.h"
#include "execute/logs.h"
#include "os/files.h"

namespace assay {
namespace {

const OutputRule* rule_with_command(const std::string& output,
                                    const std::vector<OutputRule>& rules) {
  const auto found = std::ranges::find_if(
      rules, [&](const OutputRule& rule) { return rule.through && rule.declares(output); });
  return found == rules.end() ? nullptr : &*found;
}

}  // namespace

std::string origin_of(const std::string& output, const Source& source, const RunSpec& spec) {
  std::string origin = is_stream(output) && spec.merge_stderr ? "both streams" : "";
  for (const OutputRule& rule : spec.outputs) {
    if (rule.as == output) origin = rule.file;
  }
  if (!source.dir.empty() && source.dir != ".") origin += " in " + source.dir;
  const OutputRule* rule = rule_with_command(output, spec.outputs);
  return printable(rule ? origin + " | " + to_string(*rule->through) : origin);
}

std::optional<Failure> pass_through(const std::vector<OutputRule>& rules, const Process& like,
                                    CommandRunner& runner, Capture& capture) {
  std::vector<OutputFile> raw_streams;
  for (size_t i = 0; i < capture.outputs.files.size(); ++i) {
    OutputFile& file = capture.outputs.files[i];
    const OutputRule* rule = rule_with_command(file.name, rules);
    if (!rule) continue;
    const fs::path folder = capture.folder / "through" / std::to_string(i);
    make_folders(folder);
    const Process process = {.arguments = arguments_of(*rule->through),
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
                                 one_line(to_string(*rule->through)), exit.description),
                     log_of({.folder = folder}), Stage::kOutput};
    }
    if (is_stream(file.name)) raw_streams.push_back({".raw/" + file.name, file.path, file.size});
    file.path = process.stdout_file;
    file.size = exit.stream_bytes > 0 && fs::exists(file.path) ? fs::file_size(file.path) : 0;
  }
  std::ranges::move(raw_streams, std::back_inserter(capture.outputs.files));
  return std::nullopt;
}

}  // namespace assay
