#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <vector>

#include "kernel/worker/device.h"

namespace assay::kernel {
namespace {

class Cpu : public Device {
 public:
  DLDevice dlpack_device() const override { return {kDLCPU, 0}; }
  void* stream() const override { return nullptr; }

  // A second, read-only mapping catches even a write that is undone again, and costs a call
  // nothing.
  Memory allocate(uint64_t bytes, bool read_only) override {
    if (!read_only) {
      char* const memory = map_fenced(bytes, PROT_READ | PROT_WRITE, -1);
      return {memory, memory};
    }
    const int file = ::memfd_create("input", MFD_CLOEXEC);
    Memory memory;
    if (::ftruncate(file, static_cast<off_t>(bytes)) == 0) {
      memory = {map_fenced(bytes, PROT_READ | PROT_WRITE, file),
                map_fenced(bytes, PROT_READ, file)};
    }
    ::close(file);
    return memory.own && memory.lent ? memory : Memory();
  }

  void copy(char* to, const char* from, uint64_t bytes) override { std::memcpy(to, from, bytes); }
  void fill(char* to, uint8_t byte, uint64_t bytes) override { std::memset(to, byte, bytes); }

  void before_call() override {}
  void after_call() override {}
  CallTimes call_times(double host_seconds) override { return {host_seconds, host_seconds}; }

  bool surely_equal(const char* one, const char* other, uint64_t bytes) override {
    return std::memcmp(one, other, bytes) == 0;
  }

  void release() override {
    for (const auto& [start, bytes] : mappings_) ::munmap(start, bytes);
    mappings_.clear();
  }

 private:
  // `file` is -1 for private memory.
  char* map_fenced(uint64_t bytes, int protection, int file) {
    void* const span = ::mmap(nullptr, bytes + 2 * kFenceBytes, PROT_NONE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (span == MAP_FAILED) return nullptr;
    mappings_.emplace_back(span, bytes + 2 * kFenceBytes);
    const int flags = MAP_FIXED | (file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED);
    void* const inner =
        ::mmap(static_cast<char*>(span) + kFenceBytes, bytes, protection, flags, file, 0);
    return inner == MAP_FAILED ? nullptr : static_cast<char*>(inner);
  }

  std::vector<std::pair<void*, uint64_t>> mappings_;
};

}  // namespace

std::unique_ptr<Device> open_cpu() { return std::make_unique<Cpu>(); }

}  // namespace assay::kernel
