#include "inject/cupti/recorder.h"

#include <atomic>
#include <cstdlib>
#include <mutex>

#include "inject/cupti/library.h"

namespace assay::cupti {
namespace {

// Later versions of these records only add fields at the end.
using KernelRecord = CUpti_ActivityKernel4;
using CopyRecord = CUpti_ActivityMemcpy;
using PeerCopyRecord = CUpti_ActivityMemcpyPtoP;
using MemsetRecord = CUpti_ActivityMemset;

size_t bytes_of_buffer = 0;
ActivityListener current_listener = nullptr;
std::mutex listener_mutex;
std::atomic<uint64_t> lost_records = 0;

template <class Record>
Activity transfer_of(const CUpti_Activity* record) {
  const auto* transfer = reinterpret_cast<const Record*>(record);
  return {nullptr, transfer->start,    transfer->end,
          0,       transfer->deviceId, {transfer->contextId, transfer->streamId}};
}

Activity copy_of(const CUpti_Activity* record) {
  const auto* copy = reinterpret_cast<const CopyRecord*>(record);
  Activity activity = transfer_of<CopyRecord>(record);
  if (copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ||
      copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_ATOH)
    activity.bytes_to_host = copy->bytes;
  return activity;
}

std::optional<Activity> activity_of(const CUpti_Activity* record) {
  switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: {
      const auto* kernel = reinterpret_cast<const KernelRecord*>(record);
      return Activity{kernel->name ? kernel->name : "(unnamed)",
                      kernel->start,
                      kernel->end,
                      kernel->registersPerThread,
                      kernel->deviceId,
                      {kernel->contextId, kernel->streamId}};
    }
    case CUPTI_ACTIVITY_KIND_MEMCPY:
      return copy_of(record);
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
      return transfer_of<PeerCopyRecord>(record);
    case CUPTI_ACTIVITY_KIND_MEMSET:
      return transfer_of<MemsetRecord>(record);
    default:
      return std::nullopt;
  }
}

void CUPTIAPI provide_buffer(uint8_t** buffer, size_t* size, size_t* most_records) {
  *buffer = static_cast<uint8_t*>(std::calloc(1, bytes_of_buffer));
  *size = *buffer ? bytes_of_buffer : 0;
  *most_records = 0;
}

void count_dropped(CUcontext context, uint32_t stream) {
  size_t dropped = 0;
  if (library()->count_dropped(context, stream, &dropped) == CUPTI_SUCCESS) lost_records += dropped;
}

void CUPTIAPI read_buffer(CUcontext context, uint32_t stream, uint8_t* buffer, size_t /*size*/,
                          size_t filled) {
  const std::lock_guard lock(listener_mutex);
  CUpti_Activity* record = nullptr;
  CUptiResult result = CUPTI_ERROR_MAX_LIMIT_REACHED;
  while (filled > 0 &&
         (result = library()->next_record(buffer, filled, &record)) == CUPTI_SUCCESS) {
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

std::optional<std::string> start_recording(ActivityListener listener, size_t buffer_bytes) {
  if (!library()) return "libcupti was not found; set ASSAY_CUPTI to its path";
  current_listener = listener;
  bytes_of_buffer = buffer_bytes;
  if (auto problem = problem_of(library()->register_callbacks(provide_buffer, read_buffer))) {
    return problem;
  }
  // CONCURRENT_KERNEL, because KERNEL would make the streams take turns.
  for (const auto kind : {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                          CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET}) {
    if (auto problem = problem_of(library()->enable(kind))) return problem;
  }
  return std::nullopt;
}

std::optional<std::string> flush_recording() {
  if (auto problem = problem_of(library()->flush_all(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED)))
    return problem;
  count_dropped(nullptr, 0);
  if (lost_records == 0) return std::nullopt;
  return "CUPTI lost " + std::to_string(lost_records) + " records";
}

uint32_t library_version() {
  uint32_t version = 0;
  if (library()) library()->get_version(&version);
  return version;
}

}  // namespace assay::cupti
