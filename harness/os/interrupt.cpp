#include "os/interrupt.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace assay {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<int> wake_descriptor = -1;

void on_interrupt(int signal) {
  caught_signal = signal;
  ::eventfd_write(wake_descriptor, 1);
}

int install_handlers() {
  wake_descriptor = ::eventfd(0, EFD_CLOEXEC);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action = {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN && signal != SIGINT) continue;  // as under nohup
    action = {};
    action.sa_handler = on_interrupt;
    ::sigaction(signal, &action, nullptr);
  }
  return wake_descriptor;
}

}  // namespace

void Interrupted::end_process() const {
  std::signal(signal_, SIG_DFL);
  std::raise(signal_);
  std::_Exit(128 + signal_);
}

int catch_interrupts() {
  static const int descriptor = install_handlers();
  return descriptor;
}

bool was_interrupted() { return caught_signal != 0; }

void throw_if_interrupted() {
  if (was_interrupted()) throw Interrupted(caught_signal);
}

void sleep_until(std::chrono::steady_clock::time_point time) {
  using std::chrono::steady_clock;
  for (auto now = steady_clock::now(); now < time && !was_interrupted();
       now = steady_clock::now()) {
    pollfd wake = {catch_interrupts(), POLLIN, 0};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(time - now);
    ::poll(&wake, 1, static_cast<int>(left.count()));
  }
  throw_if_interrupted();
}

}  // namespace assay
