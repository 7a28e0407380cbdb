// Measures a command's processor time, memory and instructions.
#pragma once

#include "os/process.h"

namespace assay {

enum class InstructionCounter { kNone, kProcessor, kCachegrind };

// The best counter that this machine has. The first call tries the processor's on a short command.
InstructionCounter instruction_counter();

// Runs the command under the program of os/meter/main.cpp, which fills in the exit's `usage`.
// `event` is a perf event as "TYPE:CONFIG", whose count is reported as the instructions.
//
// The time and the memory leave out a process that still runs when the command ends, and the
// children of a program that ignores SIGCHLD. Counting has been tested with a software event, but
// has not met a real counter.
Exit run_under_meter(const Process& process, const std::string& event = "-");

// Runs the command, and measures what its `metering` asks for.
//
// Cachegrind counts the work before a fork twice unless the child calls exec, and loses what a
// process did before its own exec. Both are small for shells and compiler drivers, but not for a
// program that computes first. Where that hides a slowdown, the wall time raises
// `metrics-disagree`. If a process is killed or left running, there is no count.
Exit run_metered(const Process& process);

}  // namespace assay
