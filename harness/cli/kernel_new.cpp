#include <memory>

#include "base/json.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/kernel.h"
#include "kernel/definition/skeleton.h"
#include "model/verdict.h"
#include "os/files.h"
#include "rules/project.h"

namespace assay {
namespace {

struct KernelNewArguments {
  std::string name;
  kernel::SkeletonOptions options;
};

int kernel_new_action(const KernelNewArguments& arguments, const Globals& globals) {
  Console console(globals);
  std::vector<std::string> files;
  for (const fs::path& file : kernel::write_skeleton(arguments.name, arguments.options)) {
    files.push_back(display_path(file));
    console.print("wrote " + printable(files.back()) + "\n");
  }
  console.print("next: " + find_project(globals.state).command("kernel eval " + arguments.name) +
                "\n");
  console.write_json({{"kernel", arguments.name}, {"files", files}});
  return kStatusOk;
}

}  // namespace

Subcommand kernel_new_command() {
  const auto arguments = std::make_shared<KernelNewArguments>();
  return {
      .name = "new",
      .summary = "Write a kernel that works as it stands, to make your own from",
      .options = {{"NAME", "", "Its folder in kernels/", &arguments->name, true},
                  {"--cuda", "", "Add a CUDA reference and solution", &arguments->options.cuda},
                  {"--python", "", "Write it in Python, not in C++", &arguments->options.python}},
      .action = [arguments](const Globals& globals) {
        return kernel_new_action(*arguments, globals);
      }};
}

}  // namespace assay
