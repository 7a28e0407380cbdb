// The Device for a CUDA GPU. Start here for this folder, which is built only where the CUDA headers
// are.
//
// The worker does its own copying on a stream that the solution is never told of. All other work
// that CUPTI sees is the solution's, on whatever stream and however late, and is charged to it.
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "inject/cupti/launches.h"
#include "inject/cupti/recorder.h"
#include "kernel/worker/cuda/driver.h"
#include "kernel/worker/cuda/equality.h"
#include "kernel/worker/cuda/head_start.h"
#include "kernel/worker/device.h"
#include "kernel/worker/gpu_time.h"
#include "kernel/worker/kernel_names.h"

namespace assay::kernel {
namespace {

std::mutex recorded_mutex;
// With the name that the activity holds only during the listener's call.
struct Recorded : cupti::Activity {
  std::string name;
};
std::vector<Recorded> recorded;

void record_activity(const cupti::Activity& activity) {
  const std::lock_guard lock(recorded_mutex);
  recorded.push_back({activity, activity.kernel ? activity.kernel : ""});
}

void check_cupti(const std::optional<std::string>& problem) {
  if (problem) throw CallFailure{Status::kRuntimeError, "the GPU cannot be timed: " + *problem};
}

std::vector<Recorded> take_recorded() {
  check_cupti(cupti::flush_recording());
  const std::lock_guard lock(recorded_mutex);
  return std::exchange(recorded, {});
}

CUdeviceptr device_address(const char* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

class Gpu : public Device {
 public:
  explicit Gpu(GpuUse use) : use_(use) {
    check_cuda(driver().get_device(&device_, 0));
    if (records()) {
      check_cupti(cupti::start_watching(nullptr));
      check_cupti(cupti::start_recording(record_activity, 32 << 10));
    }
    // The primary context is the one that the solution's CUDA runtime will use.
    check_cuda(driver().retain_context(&context_, device_));
    check_cuda(driver().set_context(context_));
    check_cuda(driver().create_stream(&own_stream_, CU_STREAM_NON_BLOCKING));
    check_cuda(driver().create_stream(&lent_stream_, CU_STREAM_DEFAULT));
    flush_bytes_ = 2 * static_cast<uint64_t>(attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE));
    flush_memory_ = reserve(flush_bytes_);
    if (use == GpuUse::kQuickChecks) arena_ = {reserve(kArenaBytes), kArenaBytes};
    allocations_.clear();  // so that release() does not free these two
    if (!records()) return;

    take_recorded();
    Gpu::fill(flush_memory_, 0, flush_bytes_);
    await_own_work();
    const std::vector<Recorded> own = take_recorded();
    if (own.empty()) check_cupti("CUPTI records nothing");
    own_stream_id_ = own.back().stream;
  }

  DLDevice dlpack_device() const override { return {kDLCUDA, 0}; }
  void* stream() const override { return lent_stream_; }

  Memory allocate(uint64_t bytes, bool /*read_only*/) override {
    constexpr uint64_t kArenaStep = 512;
    if (const uint64_t taken = (bytes / kArenaStep + 1) * kArenaStep;
        taken <= arena_.size() - arena_used_) {
      char* const memory = &arena_[std::exchange(arena_used_, arena_used_ + taken)];
      return {memory, memory};
    }
    CUdeviceptr address = 0;
    if (driver().allocate(&address, std::max<uint64_t>(bytes, 1)) != CUDA_SUCCESS) return {};
    allocations_.push_back(address);
    char* const memory = reinterpret_cast<char*>(address);  // NOLINT(performance-no-int-to-ptr)
    return {memory, memory};
  }

  void pin(std::span<char> memory) override {
    if (memory.size() < arena_.size()) return;  // it would take longer than all the copies
    if (driver().pin(memory.data(), memory.size(), 0) == CUDA_SUCCESS) pinned_ = memory.data();
  }

  void release() override {
    arena_used_ = 0;
    for (const CUdeviceptr address : std::exchange(allocations_, {})) {
      check_cuda(driver().free(address));
    }
    if (pinned_) check_cuda(driver().unpin(std::exchange(pinned_, nullptr)));
    if (records()) take_recorded();  // what a failed call left behind
  }

  bool surely_equal(const char* one, const char* other, uint64_t bytes) override {
    constexpr uint64_t kQuickerOnTheHost = 4 << 20;
    // The flush's memory is free between calls.
    return bytes > kQuickerOnTheHost &&
           equal_on_device(device_address(one), device_address(other), bytes,
                           device_address(flush_memory_), own_stream_);
  }

  void copy(char* to, const char* from, uint64_t bytes) override {
    if (bytes == 0) return;
    check_cuda(driver().copy(device_address(to), device_address(from), bytes, own_stream_));
    if (!is_in_arena(to)) await_own_work();
  }

  void fill(char* to, uint8_t byte, uint64_t bytes) override {
    if (bytes == 0) return;
    check_cuda(driver().fill(device_address(to), byte, bytes, own_stream_));
    if (use_ != GpuUse::kQuickChecks) await_own_work();
  }

  // Lines in a persisting window would outlast the flush, so they are made ordinary first.
  void before_call() override {
    if (use_ != GpuUse::kTiming) return await_own_work();
    size_t set_aside = 0;
    if (driver().get_limit(&set_aside, CU_LIMIT_PERSISTING_L2_CACHE_SIZE) == CUDA_SUCCESS &&
        set_aside > 0) {
      check_cuda(driver().reset_persisting_l2());
      check_cuda(driver().set_limit(CU_LIMIT_PERSISTING_L2_CACHE_SIZE, 0));
    }
    fill(flush_memory_, ++flush_byte_, flush_bytes_);
    // Given back, for a solution that set it once and uses it within each call.
    if (set_aside > 0) check_cuda(driver().set_limit(CU_LIMIT_PERSISTING_L2_CACHE_SIZE, set_aside));
  }

  void give_head_start() override {
    if (cupti::device_can_launch()) return;  // the wait would be in the host's time
    if (!head_start_) head_start_.emplace(own_stream_);
    head_start_->begin();
  }

  void after_call() override {
    if (head_start_) head_start_->end();
    check_cuda(driver().set_context(context_));
    check_cuda(driver().synchronize());
  }

  CallTimes call_times(double host_seconds) override {
    if (!records()) return {host_seconds, host_seconds};
    launched_.clear();
    std::vector<GpuInterval> intervals;
    std::optional<Recorded> last_own;
    for (const Recorded& activity : take_recorded()) {
      if (activity.stream != own_stream_id_) {
        intervals.push_back({activity.start_ns, activity.end_ns});
        if (activity.kernel) launched_[activity.name] += activity.end_ns - activity.start_ns;
      } else if (!last_own || activity.end_ns > last_own->end_ns) {
        last_own = activity;
      }
    }
    if (use_ != GpuUse::kTiming) return {host_seconds, host_seconds};
    if (!last_own) check_cupti("the recording was stopped");
    if (cupti::device_can_launch()) return {host_seconds, host_seconds, 0, true};
    // That is the flush, or else the kernel that gave the host its head start.
    const uint64_t waited = last_own->kernel ? last_own->end_ns - last_own->start_ns : 0;
    return {static_cast<double>(gpu_nanoseconds(std::move(intervals))) * 1e-9,
            std::max(host_seconds - static_cast<double>(waited) * 1e-9, 1e-9)};
  }

  void forget_work() override {
    after_call();
    if (records()) take_recorded();
  }

  std::string launched_kernels() const override { return launched_names(launched_); }
  bool wants_guards() const override { return use_ != GpuUse::kSanitizing; }

  GpuDescription describe() {
    GpuDescription description = {.cupti_version = cupti::library_version(),
                                  .copy_bandwidth = copy_bandwidth()};
    check_cuda(driver().device_name(description.name.data(), description.name.size(), device_));
    check_cuda(driver().version(&description.driver_version));
    description.architecture = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                               attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    size_t memory_bytes = 0;
    check_cuda(driver().memory_bytes(&memory_bytes, device_));
    description.memory_bytes = memory_bytes;
    description.exclusive = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE) != CU_COMPUTEMODE_DEFAULT;
    return description;
  }

 private:
  bool records() const { return use_ != GpuUse::kSanitizing; }
  void await_own_work() const { check_cuda(driver().synchronize_stream(own_stream_)); }
  bool is_in_arena(const char* address) const {
    return device_address(address) - device_address(arena_.data()) < arena_.size();
  }

  int attribute(CUdevice_attribute which) const {
    int value = 0;
    check_cuda(driver().device_attribute(&value, which, device_));
    return value;
  }

  char* reserve(uint64_t bytes) {
    if (char* const memory = Gpu::allocate(bytes, false).own) return memory;
    throw CallFailure{Status::kRuntimeError, "the GPU is out of memory"};
  }

  // Measures a copy that is far larger than the cache, and times it as a solution would be timed.
  double copy_bandwidth() {
    constexpr size_t kCopies = 15;
    const uint64_t bytes = std::max<uint64_t>(4 * flush_bytes_, 256 << 20);
    char* const from = reserve(bytes);
    char* const to = reserve(bytes);
    fill(from, 0x5a, bytes);
    std::array<double, kCopies> seconds = {};
    for (double& time : seconds) {
      before_call();
      check_cuda(driver().copy(device_address(to), device_address(from), bytes, lent_stream_));
      after_call();
      time = call_times(0).seconds;
    }
    std::ranges::sort(seconds);
    if (seconds.front() == 0) check_cupti("CUPTI misses copies");
    return 2 * static_cast<double>(bytes) / seconds[kCopies / 2];
  }

  static constexpr uint64_t kArenaBytes = 16 << 20;

  GpuUse use_;
  std::map<std::string, uint64_t> launched_;  // nanoseconds by mangled name
  CUdevice device_ = 0;
  CUcontext context_ = nullptr;
  CUstream own_stream_ = nullptr;
  CUstream lent_stream_ = nullptr;
  cupti::StreamId own_stream_id_;
  std::vector<CUdeviceptr> allocations_;
  std::span<char> arena_;  // for quick checks, since the driver is slow to allocate and to free
  uint64_t arena_used_ = 0;
  std::optional<HeadStart> head_start_;
  char* pinned_ = nullptr;
  char* flush_memory_ = nullptr;
  uint64_t flush_bytes_ = 0;
  uint8_t flush_byte_ = 0;
};

}  // namespace

std::unique_ptr<Device> open_gpu(GpuUse use) { return std::make_unique<Gpu>(use); }

GpuDescription describe_gpu() { return Gpu(GpuUse::kTiming).describe(); }

}  // namespace assay::kernel
