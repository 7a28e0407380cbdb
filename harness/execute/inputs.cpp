#include "execute/inputs.h"

#include <algorithm>

#include "os/files.h"

namespace assay {
bool uses_inputs(const Benchmark& benchmark) {
  return benchmark.prepare || std::ranges::any_of(benchmark.modes, [](const Mode& mode) {
           return mode.mentions(kInputsVariable);
         });
}

std::vector<PrivatePath> Inputs::private_paths() const {
  std::vector<PrivatePath> all = {{folder().string(), "<inputs>"}};
  if (in_use) all.push_back({preparation().string(), "<prepare>"});
  all.insert(all.end(), paths.begin(), paths.end());
  return all;
}

void Inputs::remove() const {
  if (!in_use && !was_made_unasked()) return;
  for (const fs::path& path : {folder(), preparation(), spare()}) remove_tree(path);
}

}  // namespace assay
