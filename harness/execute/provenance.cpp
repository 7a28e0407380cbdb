#include "execute/provenance.h"

#include "base/text.h"
#include "execute/command_env.h"
#include "os/checksum.h"

namespace assay {
namespace {

// The line that people read, and a checksum by which a change in any other line shows too.
std::string recorded_version(const std::string& version) {
  const std::string line = short_version(version);
  return line == version ? line : fmt::format("{} [{}]", line, checksum_of(version).substr(0, 8));
}

std::string describe_run(const Variant& variant, const Mode& mode) {
  std::string text = mode.build.source.dir.empty() ? "" : "cd " + mode.build.source.dir + "; ";
  if (variant.launcher) text += to_string(*variant.launcher) + " ";
  return text + to_string(mode.run.command) +
         (mode.run.stdin_file.empty() ? "" : " < " + mode.run.stdin_file);
}

}  // namespace

Provenance provenance_of(const Benchmark& benchmark, const Mode& mode, const Side& reference,
                         const std::string& source_checksum) {
  const auto or_none = [](const std::string& text) { return text.empty() ? kNotSet : text; };
  std::vector<std::string> commands;
  if (benchmark.prepare) commands.push_back(to_string(*benchmark.prepare->command));
  if (mode.build.command) commands.push_back(to_string(*mode.build.command));
  return {.version = or_none(recorded_version(reference.version)),
          .env = describe_environment(reference.variant, mode),
          .source = or_none(source_checksum),
          .build = or_none(join(commands, "\n")),
          .run = describe_run(reference.variant, mode),
          .hardware = hardware_of({&reference, 1})};
}

}  // namespace assay
