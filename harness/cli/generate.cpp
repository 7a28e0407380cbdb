#include "cli/commands.h"
#include "cli/console.h"
#include "cli/manual.h"
#include "cli/parser.h"
#include "model/verdict.h"

namespace assay {

Subcommand generate_command() {
  struct Arguments {
    std::string what;
    std::string file = "-";
  };
  const auto arguments = std::make_shared<Arguments>();
  return {.name = "generate",
          .summary = "Write the man page or the completion script",
          .options = {{"WHAT", "", "man or bash", &arguments->what, true, {"man", "bash"}},
                      {"FILE", "", "Standard output by default", &arguments->file}},
          .action =
              [arguments](Globals globals) {
                std::optional<std::string> folder;
                const auto render = arguments->what == "man" ? man_page : bash_completion;
                write_output(arguments->file,
                             render(assay_command(), global_options(globals, folder)));
                return kStatusOk;
              },
          .hidden = true};
}

}  // namespace assay
