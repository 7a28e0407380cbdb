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
#include <map>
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

// Both throw Unanswered.
std::vector<Launch> read_launches(std::string_view log);
LaunchAnswer first_difference(const std::vector<Launch>& reference,
                              const std::vector<Launch>& again,
                              const std::vector<Launch>& candidate);

}  // namespace assay::bisect
