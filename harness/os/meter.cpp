#include "os/meter.h"

#include <fmt/format.h>
#include <linux/perf_event.h>

#include <cstdlib>
#include <sstream>

#include "base/text.h"
#include "os/files.h"
#include "os/host.h"
#include "os/process_group.h"

namespace assay {
namespace {

std::string instructions_event() {
  return fmt::format("{}:{}", int{PERF_TYPE_HARDWARE}, int{PERF_COUNT_HW_INSTRUCTIONS});
}

// Nothing if there is no such program, which a plain run then reports.
std::optional<std::string> program_of(const Process& process) {
  try {
    return program_to_start(process.arguments.at(0), process.env);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

// Sums up Cachegrind's counts. Each process leaves a log when it starts, and its count when it ends
// in good order. Returns 0 if a count is missing.
double count_in(const fs::path& folder) {
  constexpr std::string_view kSummary = "summary: ";
  double sum = 0;
  for (const std::string& name : list_folder(folder)) {
    if (!name.starts_with("log.")) continue;
    const std::string last = read_tail(folder / replace_all(name, "log.", "out."), 1);
    if (!last.starts_with(kSummary)) return 0;
    sum += std::strtod(last.c_str() + kSummary.size(), nullptr);
  }
  return sum;
}

Exit run_under_cachegrind(const Process& process) {
  constexpr double kTimesAsSlow = 50;
  const TemporaryFolder scratch;
  const std::string folder = replace_all(scratch.path().string(), "%", "%%");
  Process counted = process;
  counted.timeout *= kTimesAsSlow;
  counted.arguments.at(0) = program_of(process).value_or(process.arguments.at(0));
  counted.arguments.insert(
      counted.arguments.begin(),
      {find_program("valgrind", caller_environment()).value_or("valgrind"),
       "--command-line-only=yes", "--tool=cachegrind", "--cache-sim=no", "--branch-sim=no",
       "--trace-children=yes", "--vgdb=no", "--log-file=" + folder + "/log.%p",
       "--cachegrind-out-file=" + folder + "/out.%p"});
  Exit exit = run_process(counted);
  exit.usage.instructions = count_in(scratch.path());
  return exit;
}

}  // namespace

InstructionCounter instruction_counter() {
  static const InstructionCounter kBest = [] {
    const Process probe = {
        .arguments = {"bash", "-c", ":"}, .stdout_file = "/dev/null", .stderr_file = "/dev/null"};
    if (run_under_meter(probe, instructions_event()).usage.instructions > 0)
      return InstructionCounter::kProcessor;
    return find_program("valgrind", caller_environment()) ? InstructionCounter::kCachegrind
                                                          : InstructionCounter::kNone;
  }();
  return kBest;
}

Exit run_under_meter(const Process& process, const std::string& event) {
  constexpr int kNotStarted = 127;
  const auto program = program_of(process);
  if (!program) return run_process(process);
  const TemporaryFolder scratch;
  const fs::path file = scratch.path() / "usage";
  Process metered = process;
  metered.arguments.insert(metered.arguments.begin(),
                           {support_folder() / "meter", file, event, *program});
  Exit exit = run_process(metered);
  if (!is_present(file)) {
    const bool never_ran = exit.exited_with(kNotStarted) || exit.kind == Exit::Kind::kNotStarted;
    return never_ran ? run_process(process) : exit;
  }
  Usage& usage = exit.usage;
  std::istringstream(read_tail(file, 1)) >> usage.cpu_seconds >> usage.memory_bytes >>
      usage.instructions;
  usage.cpu_seconds /= 1e6;
  usage.memory_bytes *= 1024;
  return exit;
}

Exit run_metered(const Process& process) {
  if (process.metering == Metering::kNone) return run_process(process);
  if (process.metering == Metering::kUsage) return run_under_meter(process);
  return instruction_counter() == InstructionCounter::kCachegrind
             ? run_under_cachegrind(process)
             : run_under_meter(process, instructions_event());
}

}  // namespace assay
