#include "kernel/worker/guarded_buffer.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <vector>

#include "kernel/judge/input_values.h"
#include "kernel/worker/channel.h"

namespace assay::kernel {
namespace {

constexpr uint64_t kGuardBytes = 64 << 10;
constexpr uint64_t kAlignment = 256;

// A buffer that report_fault() can name. Its messages are made beforehand, since a signal handler
// cannot allocate.
struct HostBuffer {
  uintptr_t begin;
  uint64_t size;
  std::string inside;
  std::string outside;
};

std::vector<HostBuffer> host_buffers;
uint64_t buffers_made = 0;

// Returning repeats the fault, which then ends the process.
void report_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  for (const HostBuffer& buffer : host_buffers) {
    if (info->si_code > 0 && address + kFenceBytes - buffer.begin < buffer.size + 2 * kFenceBytes) {
      return send_failure(Status::kRuntimeError,
                          address - buffer.begin < buffer.size ? buffer.inside : buffer.outside);
    }
  }
  std::raise(SIGSEGV);
}

}  // namespace

GuardedBuffer::GuardedBuffer(Device& device, std::string name, uint64_t bytes, bool read_only)
    : device_(&device),
      name_(std::move(name)),
      size_(bytes),
      // Arrays that all start on a page boundary would compete for the same cache sets.
      front_bytes_(device.wants_guards() ? kGuardBytes + ++buffers_made % 16 * kAlignment : 0),
      guards_(device.wants_guards() ? front_bytes_ + kGuardBytes : 0, '\0') {
  constexpr uint64_t kAbsurdBytes = uint64_t{1} << 40;
  if (bytes < kAbsurdBytes) memory_ = device.allocate(guards_.size() + bytes, read_only);
  if (!memory_.own)
    throw CallFailure{Status::kRuntimeError, "there is not enough memory for " + name_};
  // No two guards are alike, or a copy that runs over the ends of two buffers would not show.
  for (size_t at = 0; at < guards_.size(); at += sizeof(uint64_t)) {
    const uint64_t bits = random_bits(buffers_made, at);
    std::memcpy(&guards_[at], &bits, sizeof bits);
  }
  device.copy(memory_.own, guards_.data(), front_bytes_);
  device.copy(own() + size_, &guards_[front_bytes_], guards_.size() - front_bytes_);
  if (device.dlpack_device().device_type == kDLCPU) {
    host_buffers.push_back({reinterpret_cast<uintptr_t>(lent()), size_, "wrote to " + name_,
                            "reached outside " + name_});
  }
}

uint64_t GuardedBuffer::first_change(const char* start, const char* expected,
                                     uint64_t bytes) const {
  constexpr uint64_t kPieceBytes = 4 << 20;
  static std::vector<char> piece(kPieceBytes);
  for (uint64_t at = 0; at < bytes; at += kPieceBytes) {
    const uint64_t count = std::min(kPieceBytes, bytes - at);
    device_->copy(piece.data(), start + at, count);
    if (std::memcmp(piece.data(), expected + at, count) == 0) continue;
    return std::mismatch(expected + at, expected + at + count, piece.data()).first - expected;
  }
  return bytes;
}

void GuardedBuffer::check_guards() const {
  if (guards_.empty()) return;
  const uint64_t after = first_change(own() + size_, &guards_[front_bytes_], kGuardBytes);
  const uint64_t before = first_change(memory_.own, guards_.data(), front_bytes_);
  if (after == kGuardBytes && before == front_bytes_) return;
  const std::string place = after < kGuardBytes ? std::to_string(size_ + after)
                                                : "-" + std::to_string(front_bytes_ - before);
  throw CallFailure{Status::kRuntimeError, "wrote outside " + name_ + ", at byte " + place +
                                               " of " + std::to_string(size_)};
}

void GuardedBuffer::check_holds(const char* expected) const {
  const uint64_t change = first_change(own(), expected, size_);
  if (change == size_) return;
  throw CallFailure{Status::kRuntimeError,
                    "wrote to " + name_ + ", at byte " + std::to_string(change)};
}

void forget_buffers() { host_buffers.clear(); }

void explain_faults() {
  struct sigaction action = {};
  action.sa_sigaction = report_fault;
  action.sa_flags = SA_SIGINFO | SA_RESETHAND;
  ::sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace assay::kernel
