// The library that observes a GPU program. The CUDA driver loads it into any program whose
// CUDA_INJECTION64_PATH names it, and calls InitializeInjection(), at the end of this file. Each
// process writes one log into the folder ASSAY_GPU_LOGS; execute/gpu/activity_log.h has the format.
//
// It puts the other files of this folder together: recorder.h for the times, launches.h for
// failures, copies.h for the output `from-gpu`, and sass.h for the hashes of the machine code.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <string>

#include "inject/cupti/copies.h"
#include "inject/cupti/launches.h"
#include "inject/cupti/library.h"
#include "inject/cupti/recorder.h"
#include "inject/cupti/sass.h"

namespace assay::cupti {
namespace {

struct Total {
  uint64_t count = 0;
  uint64_t nanoseconds = 0;
  uint32_t registers = 0;
};

// It keeps sums and not records, so that memory does not grow with the number of launches.
struct Recording {
  std::string log_path;
  pid_t process = 0;
  std::optional<std::string> problem;
  std::map<std::string, Total, std::less<>> kernels;
  Total copies;
  uint64_t bytes_to_host = 0;
  bool writes_copies = false;
  uint64_t first_ns = UINT64_MAX;
  uint64_t last_ns = 0;
  std::set<uint32_t> devices;
};

// Never destroyed: CUPTI may still call while the program's own destructors run.
Recording& recording = *new Recording;

void add_activity(const Activity& activity) {
  Total& total = activity.kernel ? recording.kernels[activity.kernel] : recording.copies;
  ++total.count;
  recording.bytes_to_host += activity.bytes_to_host;
  total.nanoseconds += activity.end_ns - activity.start_ns;
  total.registers = std::max(total.registers, activity.registers);
  recording.first_ns = std::min(recording.first_ns, activity.start_ns);
  recording.last_ns = std::max(recording.last_ns, activity.end_ns);
  if (activity.kernel) recording.devices.insert(activity.device);
}

// A failure is written at once, since the process may not live to run its exit handlers.
void write_failure(const ObservedLaunchFailure& failure) {
  FILE* log = std::fopen(recording.log_path.c_str(), "ae");
  if (!log) return;
  for (const std::string& kernel : failure.kernels) {
    std::fprintf(log, "suspect %s\n", kernel.c_str());
  }
  std::fprintf(log, "%s %s\n", failure.refused ? "refused" : "faulted", failure.error.c_str());
  std::fclose(log);
}

void write_devices(FILE* log) {
  for (const uint32_t device : recording.devices) {
    std::array<char, 256> name = {};
    if (call_driver("cuDeviceGetName", name.data(), static_cast<int>(name.size()),
                    static_cast<CUdevice>(device)) == CUDA_SUCCESS) {
      std::fprintf(log, "device %s\n", name.data());
    }
  }
}

// Returns why the totals are incomplete, if they are.
std::optional<std::string> finish_recording() {
  const bool idle = await_kernels();
  auto problem = flush_recording();
  if (!idle) return "a kernel was still running when the program ended";
  if (device_can_launch()) {
    return "its kernels can launch work from the device, which CUPTI does not record";
  }
  return problem;
}

void write_totals() {
  if (getpid() != recording.process) return;  // a forked child inherits the handler
  if (!recording.problem) recording.problem = finish_recording();
  finish_copies(recording.bytes_to_host);
  FILE* log = std::fopen(recording.log_path.c_str(), "ae");
  if (!log) return;
  for (const auto& [name, total] : recording.kernels) {
    std::fprintf(log, "kernel %" PRIu64 " %" PRIu64 " %" PRIu32 " %" PRIu32 " %s\n", total.count,
                 total.nanoseconds, total.registers, local_bytes_of(name), name.c_str());
    write_sass(log, name);
  }
  std::fprintf(log, "copies %" PRIu64 " %" PRIu64 "\n", recording.copies.count,
               recording.copies.nanoseconds);
  // The span would be mostly the time that writing the copies took.
  if (recording.last_ns > 0 && !recording.writes_copies) {
    std::fprintf(log, "span %" PRIu64 " %" PRIu64 "\n", recording.first_ns, recording.last_ns);
  }
  write_devices(log);
  if (recording.problem) std::fprintf(log, "problem %s\n", recording.problem->c_str());
  std::fputs("end\n", log);
  std::fclose(log);
}

void start_injector() {
  const char* folder = std::getenv("ASSAY_GPU_LOGS");
  if (!folder || recording.process != 0) return;
  recording.process = getpid();
  // The file itself is the mark of a start: one without "end" tells that records were lost.
  recording.log_path = std::string(folder) + "/XXXXXX";
  const int file = mkstemp(recording.log_path.data());
  if (file < 0) return;
  close(file);
  recording.writes_copies = start_copies();
  recording.problem = start_watching(write_failure, {concerns_copies, see_copy_call, hash_kernels});
  if (!recording.problem) recording.problem = start_recording(add_activity);
  if (recording.problem) give_up_copies(*recording.problem);
  std::atexit(write_totals);
}

}  // namespace
}  // namespace assay::cupti

// NOLINTNEXTLINE(readability-identifier-naming): the driver looks for this name
extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  assay::cupti::start_injector();
  return 1;
}
