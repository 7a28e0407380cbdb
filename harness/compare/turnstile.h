// Lets threads through one at a time, in the order of their tickets.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace assay {

class Turnstile {
 public:
  // Waits until it is this ticket's turn. False if the work was abandoned.
  bool wait_for(uint64_t ticket) const {
    // A turn usually comes within microseconds, far sooner than a sleeping thread wakes.
    constexpr int kYields = 400;
    for (int tries = 0;; ++tries) {
      const uint64_t turn = turn_.load();
      if (turn == ticket || turn >= kAbandoned) return turn == ticket;
      if (tries < kYields) {
        std::this_thread::yield();
      } else {
        turn_.wait(turn);
      }
    }
  }

  // Gives the turn to the next ticket.
  void pass() {
    ++turn_;
    turn_.notify_all();
  }

  // Releases every waiting thread, as after an exception.
  void abandon() {
    turn_ = kAbandoned;
    turn_.notify_all();
  }

 private:
  static constexpr uint64_t kAbandoned = uint64_t{1} << 62;

  std::atomic<uint64_t> turn_ = 0;
};

}  // namespace assay
