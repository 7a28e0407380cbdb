#include "execute/inputs.h"

#include <algorithm>

#include "base/text.h"
#include "os/files.h"

namespace assay {
namespace {

constexpr std::string_view kInputsVariable = "ASSAY_INPUTS";

bool mode_mentions_inputs(const Mode& mode) {
  const auto in_level = [](const EnvironmentLevel& level) {
    return std::ranges::any_of(
        level, [](const Assignment& entry) { return contains(entry.value, kInputsVariable); });
  };
  return mentions_inputs(mode.run.command) ||
         (mode.build.command && mentions_inputs(*mode.build.command)) ||
         contains(mode.run.stdin_file, kInputsVariable) ||
         std::ranges::any_of(mode.build.env, in_level) ||
         std::ranges::any_of(mode.run.env, in_level);
}

}  // namespace

bool mentions_inputs(const Command& command) {
  return contains(to_string(command), kInputsVariable);
}

bool uses_inputs(const Benchmark& benchmark) {
  return benchmark.prepare || std::ranges::any_of(benchmark.modes, mode_mentions_inputs);
}

std::vector<PrivatePath> Inputs::private_paths() const {
  std::vector<PrivatePath> paths = {{folder().string(), "<inputs>"}};
  if (in_use) paths.push_back({preparation().string(), "<prepare>"});
  return paths;
}

void Inputs::remove() const {
  if (!in_use && !was_made_unasked()) return;
  for (const fs::path& path : {folder(), preparation(), spare()}) remove_tree(path);
}

}  // namespace assay
