// The CUDA driver loads this into any program that has CUDA_INJECTION64_PATH name it. Each process
// writes one log into the folder ASSAY_GPU_LOGS; gpu/activity_log.h has the format.
#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "inject/cupti/recorder.h"

namespace {

struct Total {
  uint64_t count = 0;
  uint64_t nanoseconds = 0;
  uint32_t registers = 0;
  uint32_t local_bytes = 0;
};

// Sums, not records, so that memory does not grow with the number of launches.
struct Recording {
  std::string log_path;
  pid_t process = 0;
  std::optional<std::string> problem;
  std::map<std::string, Total, std::less<>> kernels;
  Total copies;
};

// Never destroyed: CUPTI may still call while the program's own destructors run.
Recording& recording = *new Recording;

void add_activity(const assay::cupti::Activity& activity) {
  Total& total = activity.kernel ? recording.kernels[activity.kernel] : recording.copies;
  ++total.count;
  total.nanoseconds += activity.end_ns - activity.start_ns;
  total.registers = std::max(total.registers, activity.registers);
  total.local_bytes = std::max(total.local_bytes, activity.local_bytes);
}

void write_totals() {
  if (getpid() != recording.process) return;  // a forked child inherits the handler
  if (!recording.problem) recording.problem = assay::cupti::flush_recording();
  FILE* log = std::fopen(recording.log_path.c_str(), "ae");
  if (!log) return;
  for (const auto& [name, total] : recording.kernels) {
    std::fprintf(log, "kernel %" PRIu64 " %" PRIu64 " %" PRIu32 " %" PRIu32 " %s\n", total.count,
                 total.nanoseconds, total.registers, total.local_bytes, name.c_str());
  }
  std::fprintf(log, "copies %" PRIu64 " %" PRIu64 "\n", recording.copies.count,
               recording.copies.nanoseconds);
  if (recording.problem) std::fprintf(log, "problem %s\n", recording.problem->c_str());
  std::fputs("end\n", log);
  std::fclose(log);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the driver looks for this name
extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  const char* folder = std::getenv("ASSAY_GPU_LOGS");
  if (!folder || recording.process != 0) return 1;
  recording.process = getpid();
  // The file itself is the mark of a start: one without "end" tells that records were lost.
  recording.log_path = std::string(folder) + "/XXXXXX";
  const int file = mkstemp(recording.log_path.data());
  if (file < 0) return 1;
  close(file);
  recording.problem = assay::cupti::start_recording(add_activity);
  std::atexit(write_totals);
  return 1;
}
