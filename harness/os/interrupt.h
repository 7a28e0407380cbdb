// Ctrl-C, SIGTERM and SIGHUP, turned into an exception so that every process and folder is tidied.
#pragma once

#include <chrono>
#include <exception>

namespace assay {

class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal) : signal_(signal) {}

  int signal() const { return signal_; }
  const char* what() const noexcept override { return "interrupted"; }

  // Ends the process by the signal itself, so that a calling shell or make stops too.
  [[noreturn]] void end_process() const;

 private:
  int signal_;
};

// Starts catching the signals, if it has not yet, and returns a descriptor that is readable once
// one has come.
int catch_interrupts();

bool was_interrupted();
void throw_if_interrupted();

// Wakes early to throw Interrupted.
void sleep_until(std::chrono::steady_clock::time_point time);

}  // namespace assay
