// The programs that a run starts outside its copy. If builds install them there, each side may run
// the other's.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/command.h"
#include "os/process.h"

namespace assay {

// Those of the command's words that name an executable file which has changed after `since`, and
// lies in none of the `own` folders. `process` has the command's variables and folder.
std::vector<std::string> changed_programs(const Command& command, const Process& process,
                                          const std::vector<fs::path>& own, int64_t since);

}  // namespace assay
