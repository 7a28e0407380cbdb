#include "inject/cupti/copies.h"

#include <sys/file.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <system_error>

#include "inject/cupti/library.h"

namespace assay::cupti {
namespace {

struct CopyFiles {
  FILE* data = nullptr;
  FILE* notes = nullptr;
  std::mutex mutex;  // for both files and the rest
  uint64_t bytes = 0;
  std::set<std::string> noted;
};

// Never destroyed: the program's own destructors may still copy.
CopyFiles& copy_files() {
  static CopyFiles& files = *new CopyFiles;
  return files;
}

void note_once(const std::string& line) {
  CopyFiles& files = copy_files();
  const std::lock_guard lock(files.mutex);
  if (!files.notes || !files.noted.insert(line).second) return;
  std::fprintf(files.notes, "%s\n", line.c_str());
  std::fflush(files.notes);
}

// The host memory that a copy writes: `layers` of `rows` of `width` bytes. The padding between them
// is not copied.
struct Destination {
  const char* start = nullptr;
  size_t width = 0;
  size_t rows = 1;
  size_t row_pitch = 0;
  size_t layers = 1;
  size_t layer_pitch = 0;
};

struct Copy {
  std::optional<CUdeviceptr> source;  // none if the source is a CUDA array
  Destination destination;
  std::optional<CUstream> stream;  // only for an asynchronous copy
};

// With unified addressing, the two kinds of pointer differ only in their type.
CUdeviceptr as_address(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }
// NOLINTNEXTLINE(performance-no-int-to-ptr)
const char* as_pointer(CUdeviceptr address) { return reinterpret_cast<const char*>(address); }

template <class Call>
std::optional<Copy> linear_copy(const Call& call) {
  if constexpr (requires { call.srcDevice; }) {
    return Copy{call.srcDevice, {static_cast<const char*>(call.dstHost), call.ByteCount}};
  } else if constexpr (requires { call.srcArray; }) {
    return Copy{std::nullopt, {static_cast<const char*>(call.dstHost), call.ByteCount}};
  } else {
    return Copy{call.src, {as_pointer(call.dst), call.ByteCount}};
  }
}

template <class Shape>
std::optional<Copy> pitched_copy(const Shape& shape) {
  if (shape.dstMemoryType == CU_MEMORYTYPE_ARRAY) return std::nullopt;
  Copy copy;
  if (shape.srcMemoryType != CU_MEMORYTYPE_ARRAY) {
    copy.source =
        shape.srcMemoryType == CU_MEMORYTYPE_HOST ? as_address(shape.srcHost) : shape.srcDevice;
  }
  const CUdeviceptr base =
      shape.dstMemoryType == CU_MEMORYTYPE_HOST ? as_address(shape.dstHost) : shape.dstDevice;
  const size_t pitch = shape.dstPitch != 0 ? shape.dstPitch : shape.WidthInBytes;
  copy.destination = {as_pointer(base + shape.dstY * pitch + shape.dstXInBytes), shape.WidthInBytes,
                      shape.Height, pitch};
  if constexpr (requires { shape.Depth; }) {
    copy.destination.layers = shape.Depth;
    copy.destination.layer_pitch = pitch * (shape.dstHeight != 0 ? shape.dstHeight : shape.Height);
    copy.destination.start += shape.dstZ * copy.destination.layer_pitch;
  }
  return copy;
}

template <class Call>
std::optional<Copy> read_copy(const void* parameters) {
  const Call& call = *static_cast<const Call*>(parameters);
  std::optional<Copy> copy;
  if constexpr (requires { call.pCopy; }) {
    copy = pitched_copy(*call.pCopy);
  } else {
    copy = linear_copy(call);
  }
  if constexpr (requires { call.hStream; }) {
    if (copy) copy->stream = call.hStream;
  }
  return copy;
}

using CopyReader = std::optional<Copy> (*)(const void* parameters);

// Returns null unless the driver's function is a copy. All the runtime's copies end in these
// functions. With a default stream for each thread, a function has _ptds or _ptsz after its name,
// and the same parameters.
CopyReader reader_of(std::string_view function) {
  static const auto& kReaders = *new std::map<std::string_view, CopyReader>{
      {"cuMemcpy", read_copy<cuMemcpy_params>},
      {"cuMemcpyAsync", read_copy<cuMemcpyAsync_params>},
      {"cuMemcpyDtoH_v2", read_copy<cuMemcpyDtoH_v2_params>},
      {"cuMemcpyDtoHAsync_v2", read_copy<cuMemcpyDtoHAsync_v2_params>},
      {"cuMemcpyAtoH_v2", read_copy<cuMemcpyAtoH_v2_params>},
      {"cuMemcpyAtoHAsync_v2", read_copy<cuMemcpyAtoHAsync_v2_params>},
      {"cuMemcpy2D_v2", read_copy<cuMemcpy2D_v2_params>},
      {"cuMemcpy2DUnaligned_v2", read_copy<cuMemcpy2DUnaligned_v2_params>},
      {"cuMemcpy2DAsync_v2", read_copy<cuMemcpy2DAsync_v2_params>},
      {"cuMemcpy3D_v2", read_copy<cuMemcpy3D_v2_params>},
      {"cuMemcpy3DAsync_v2", read_copy<cuMemcpy3DAsync_v2_params>}};
  const auto found = kReaders.find(function.substr(0, function.find("_pt")));
  return found == kReaders.end() ? nullptr : found->second;
}

// If the function gives memory that the host reads without a copy, returns the word that notes
// this. Otherwise returns null.
const char* unseen_memory_of(std::string_view function) {
  if (function == "cuMemAllocManaged") return "managed";
  return function.starts_with("cuMemHostGetDevicePointer") ? "mapped" : nullptr;
}

// The address decides, as it does for the driver, whatever direction the program names.
bool is_on_device(CUdeviceptr address) {
  CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  unsigned type = 0;
  std::array<void*, 1> answers = {&type};
  call_driver("cuPointerGetAttributes", 1U, &attribute, answers.data(), address);
  return type == CU_MEMORYTYPE_DEVICE;
}

// Returns false if nothing has arrived: the copy only became part of a graph, or the device has
// failed.
bool await_copy(CUstream stream) {
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  call_driver("cuStreamIsCapturing", stream, &status);
  if (status != CU_STREAM_CAPTURE_STATUS_NONE) return false;
  // Otherwise waiting would spoil a graph that another stream is recording.
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  call_driver("cuThreadExchangeStreamCaptureMode", &mode);
  const CUresult result = call_driver("cuStreamSynchronize", stream);
  call_driver("cuThreadExchangeStreamCaptureMode", &mode);
  return result == CUDA_SUCCESS;
}

// The copy is flushed at once, since the process may not live to run its exit handlers. Returns
// errno, or 0.
int write_copy(const Destination& destination) {
  const uint64_t bytes = destination.width * destination.rows * destination.layers;
  if (bytes == 0) return 0;
  CopyFiles& files = copy_files();
  const std::lock_guard lock(files.mutex);
  files.bytes += bytes;
  flock(fileno(files.data), LOCK_EX);  // other processes add to the file too
  std::fwrite(&bytes, sizeof bytes, 1, files.data);
  for (size_t layer = 0; layer < destination.layers; ++layer) {
    for (size_t row = 0; row < destination.rows; ++row) {
      std::fwrite(destination.start + layer * destination.layer_pitch + row * destination.row_pitch,
                  1, destination.width, files.data);
    }
  }
  const int error = std::fflush(files.data) != 0 || std::ferror(files.data) != 0 ? errno : 0;
  flock(fileno(files.data), LOCK_UN);
  return error;
}

void record_copy(const Copy& copy, bool has_own_default_stream) {
  if (copy.source && !is_on_device(*copy.source)) return;
  if (is_on_device(as_address(copy.destination.start))) return;
  if (copy.stream) {
    const bool is_threads_own = has_own_default_stream && *copy.stream == nullptr;
    if (!await_copy(is_threads_own ? CU_STREAM_PER_THREAD : *copy.stream)) return;
  }
  if (const int error = write_copy(copy.destination))
    give_up_copies("writing them failed: " + std::generic_category().message(error));
}

}  // namespace

bool start_copies() {
  const char* const folder = std::getenv("ASSAY_GPU_COPIES");
  if (!folder) return false;
  CopyFiles& files = copy_files();
  files.notes = std::fopen((std::string(folder) + "/notes").c_str(), "ae");
  files.data = std::fopen((std::string(folder) + "/data").c_str(), "ae");
  note_once("start");
  if (!files.data) give_up_copies("their file cannot be opened");
  return files.data != nullptr;
}

bool concerns_copies(std::string_view function) {
  return copy_files().data && (reader_of(function) || unseen_memory_of(function));
}

void see_copy_call(const CUpti_CallbackData& call) {
  // A call that the driver makes inside another is the same copy.
  thread_local int depth = 0;
  depth += call.callbackSite == CUPTI_API_ENTER ? 1 : -1;
  if (depth > 0 || *static_cast<const CUresult*>(call.functionReturnValue) != CUDA_SUCCESS) return;
  const std::string_view function = call.functionName;
  if (const char* const memory = unseen_memory_of(function)) return note_once(memory);
  if (const auto copy = reader_of(function)(call.functionParams))
    record_copy(*copy, function.ends_with("_ptsz"));
}

void give_up_copies(const std::string& problem) { note_once("problem " + problem); }

void finish_copies(uint64_t bytes_to_host) {
  if (bytes_to_host > copy_files().bytes) note_once("missed");
  note_once("end");
}

}  // namespace assay::cupti
