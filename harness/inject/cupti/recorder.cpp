#include "inject/cupti/recorder.h"

#include <cupti.h>
#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <vector>

namespace assay::cupti {
namespace {

// Later versions of these records only add fields at the end.
using KernelRecord = CUpti_ActivityKernel4;
using CopyRecord = CUpti_ActivityMemcpy;
using PeerCopyRecord = CUpti_ActivityMemcpyPtoP;
using MemsetRecord = CUpti_ActivityMemset;

constexpr size_t kBufferBytes = 4 << 20;

struct Library {
  void* handle = nullptr;
  decltype(&cuptiActivityGetNextRecord) next_record = nullptr;
  decltype(&cuptiActivityGetNumDroppedRecords) count_dropped = nullptr;
  decltype(&cuptiActivityFlushAll) flush_all = nullptr;
  decltype(&cuptiActivityEnable) enable = nullptr;
  decltype(&cuptiActivityRegisterCallbacks) register_callbacks = nullptr;
  decltype(&cuptiGetResultString) result_string = nullptr;
  decltype(&cuptiGetVersion) get_version = nullptr;
};

Library library;
Listener current_listener = nullptr;
std::mutex listener_mutex;
std::atomic<uint64_t> lost_records = 0;

std::vector<std::string> library_paths() {
  if (const char* chosen = std::getenv("ASSAY_CUPTI")) return {chosen};
  std::vector<std::string> roots;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    if (const char* root = std::getenv(variable)) roots.emplace_back(root);
  }
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) roots.push_back(folder + "/..");
  roots.emplace_back("/usr/local/cuda");

  // The version that we were built for comes first; the record fields we read are the same in all.
  std::vector<std::string> paths;
  for (const int major : {CUDA_VERSION / 1000, 13, 12}) {
    const std::string name = "libcupti.so." + std::to_string(major);
    paths.push_back(name);
    for (const std::string& root : roots) {
      for (const char* folder : {"/lib64/", "/lib/", "/extras/CUPTI/lib64/"}) {
        paths.push_back(root + folder + name);
      }
    }
  }
  return paths;
}

template <class Function>
bool bind(Function& function, const char* name) {
  function = reinterpret_cast<Function>(dlsym(library.handle, name));
  return function != nullptr;
}

bool load_library() {
  for (const std::string& path : library_paths()) {
    library.handle = dlopen(path.c_str(), RTLD_NOW);
    if (library.handle) break;
  }
  return library.handle && bind(library.next_record, "cuptiActivityGetNextRecord") &&
         bind(library.count_dropped, "cuptiActivityGetNumDroppedRecords") &&
         bind(library.flush_all, "cuptiActivityFlushAll") &&
         bind(library.enable, "cuptiActivityEnable") &&
         bind(library.register_callbacks, "cuptiActivityRegisterCallbacks") &&
         bind(library.result_string, "cuptiGetResultString") &&
         bind(library.get_version, "cuptiGetVersion");
}

std::optional<std::string> problem_of(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return std::nullopt;
  const char* name = nullptr;
  library.result_string(result, &name);
  return std::string("CUPTI answered ") + (name ? name : std::to_string(result));
}

template <class Record>
Activity transfer_of(const CUpti_Activity* record) {
  const auto* transfer = reinterpret_cast<const Record*>(record);
  return {nullptr, transfer->start, transfer->end, 0, 0, {transfer->contextId, transfer->streamId}};
}

std::optional<Activity> activity_of(const CUpti_Activity* record) {
  switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: {
      const auto* kernel = reinterpret_cast<const KernelRecord*>(record);
      return Activity{kernel->name ? kernel->name : "(unnamed)",
                      kernel->start,
                      kernel->end,
                      kernel->registersPerThread,
                      kernel->localMemoryPerThread,
                      {kernel->contextId, kernel->streamId}};
    }
    case CUPTI_ACTIVITY_KIND_MEMCPY:
      return transfer_of<CopyRecord>(record);
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
      return transfer_of<PeerCopyRecord>(record);
    case CUPTI_ACTIVITY_KIND_MEMSET:
      return transfer_of<MemsetRecord>(record);
    default:
      return std::nullopt;
  }
}

void CUPTIAPI provide_buffer(uint8_t** buffer, size_t* size, size_t* most_records) {
  *buffer = static_cast<uint8_t*>(std::calloc(1, kBufferBytes));
  *size = *buffer ? kBufferBytes : 0;
  *most_records = 0;
}

void count_dropped(CUcontext context, uint32_t stream) {
  size_t dropped = 0;
  if (library.count_dropped(context, stream, &dropped) == CUPTI_SUCCESS) lost_records += dropped;
}

void CUPTIAPI read_buffer(CUcontext context, uint32_t stream, uint8_t* buffer, size_t /*size*/,
                          size_t filled) {
  const std::lock_guard lock(listener_mutex);
  CUpti_Activity* record = nullptr;
  CUptiResult result = CUPTI_ERROR_MAX_LIMIT_REACHED;
  while (filled > 0 && (result = library.next_record(buffer, filled, &record)) == CUPTI_SUCCESS) {
    const auto activity = activity_of(record);
    if (!activity) continue;
    // Work that had not finished, or that CUPTI had no room to time, has no timestamps.
    if (activity->start_ns == 0 || activity->end_ns < activity->start_ns) {
      ++lost_records;
    } else {
      current_listener(*activity);
    }
  }
  if (result != CUPTI_ERROR_MAX_LIMIT_REACHED) ++lost_records;
  count_dropped(context, stream);
  std::free(buffer);
}

}  // namespace

std::optional<std::string> start_recording(Listener listener) {
  if (!load_library()) return "libcupti was not found; set ASSAY_CUPTI to its path";
  current_listener = listener;
  if (auto problem = problem_of(library.register_callbacks(provide_buffer, read_buffer))) {
    return problem;
  }
  // CONCURRENT_KERNEL, because KERNEL would make the streams take turns.
  for (const auto kind : {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                          CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET}) {
    if (auto problem = problem_of(library.enable(kind))) return problem;
  }
  return std::nullopt;
}

std::optional<std::string> flush_recording() {
  if (auto problem = problem_of(library.flush_all(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED)))
    return problem;
  count_dropped(nullptr, 0);
  if (lost_records == 0) return std::nullopt;
  return "CUPTI lost " + std::to_string(lost_records) + " records";
}

uint32_t library_version() {
  uint32_t version = 0;
  if (library.get_version) library.get_version(&version);
  return version;
}

}  // namespace assay::cupti
