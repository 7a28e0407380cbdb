// Reads and compares the logs of inject/launches. A log has one event a line:
//
//   start                      a process begins; its buffers are numbered from 1
//   buffer NUMBER BYTES HASH   that buffer is new, or has changed
//   launch KERNEL              the lines since the last launch tell of the memory before this one,
//   done                       and those up to here of the memory after it
//   fault                      in place of done: the launch was refused, or the kernel failed
//   problem TEXT               the log cannot be trusted
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bisect/answers.h"

namespace assay::bisect {

struct BufferState {
  uint64_t bytes = 0;
  std::string hash;

  bool operator==(const BufferState&) const = default;
};

using Buffers = std::map<size_t, BufferState>;

struct Launch {
  std::string kernel;
  Buffers before;  // only those that changed
  Buffers after;
  bool finished = false;
};

// A buffer that has just changed, and whose bytes are not the same on both sides.
struct DifferingBuffer {
  size_t launch = 0;  // from 1
  bool is_before_launch = false;
  size_t number = 0;
  BufferState reference;
  BufferState candidate;
};

struct WrongBuffer {
  DifferingBuffer buffer;
  std::optional<WrongElement> element;
};

// Picks the first buffer whose difference is more than the rule allows.
using FindWrongBuffer = std::function<std::optional<WrongBuffer>(std::span<const DifferingBuffer>)>;

// Throws Unanswered if the log cannot be trusted.
std::vector<Launch> read_launches(std::string_view log);
// `again` is a second run of the reference, which shows the buffers that differ by themselves.
// Throws Unanswered if no launch can be blamed.
LaunchAnswer first_difference(const std::vector<Launch>& reference,
                              const std::vector<Launch>& again,
                              const std::vector<Launch>& candidate,
                              const FindWrongBuffer& find_wrong);

}  // namespace assay::bisect
