#include "execute/side.h"

#include <algorithm>

#include "base/text.h"
#include "compare/steps/pattern.h"
#include "execute/command_env.h"
#include "execute/gpu/device.h"
#include "os/host.h"
#include "os/process.h"

namespace assay {

Side probe_variant(const Project& project, const Variant& variant, size_t number) {
  constexpr size_t kLongestVersion = 2000;
  Side side = {
      .variant = variant, .number = number, .unavailable = unset_in_variant(project, variant)};
  if (variant.gpu && !variant.launcher && !has_gpu())
    side.unavailable = "it needs a GPU, and this machine has none";
  if (variant.gpu && !side.unavailable && has_gpu())
    side.gpu = gpu_model(variant_environment(variant, {project.root}));
  if (side.unavailable || !variant.version) return side;
  const Captured answer = capture_process(
      arguments_of(*variant.version), variant_environment(variant, {project.root}), project.root);
  if (answer.exit.exited_with(0)) {
    side.version = printable(trim(replace_all(answer.output, "\r", "").substr(0, kLongestVersion)));
  } else {
    side.unavailable =
        fmt::format("'{}' {}{}{}", one_line(to_string(*variant.version)), answer.exit.description,
                    answer.output.empty() ? "" : ": ", one_line(answer.output));
  }
  return side;
}

std::string short_version(const std::string& version) {
  const Pattern numbered(R"(\d\.\d)");
  const auto lines = split_lines(version);
  const auto line =
      std::ranges::find_if(lines, [&](std::string_view text) { return numbered.matches(text); });
  return lines.empty() ? "" : one_line(line == lines.end() ? lines.front() : *line);
}

std::string hardware_of(std::span<const Side> sides) {
  static const std::string kCpu = cpu_model();
  std::vector<std::string> parts = {kCpu};
  for (const Side& side : sides) {
    if (!side.gpu.empty() && std::ranges::count(parts, side.gpu) == 0) parts.push_back(side.gpu);
  }
  return join(parts, ", ");
}

}  // namespace assay
