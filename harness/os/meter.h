// Measures a command's processor time, memory and instructions.
#pragma once

#include "os/process.h"

namespace assay {

enum class InstructionCounter { kNone, kProcessor, kCachegrind };

// The best that this machine has.
InstructionCounter instruction_counter();

// `event` is a perf event as "TYPE:CONFIG", whose count then stands for the instructions.
Exit run_under_meter(const Process& process, const std::string& event = "-");

// As its `metering` says.
Exit run_metered(const Process& process);

}  // namespace assay
