#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace assay {

void parallel_for(size_t count, size_t threads, const std::function<void(size_t)>& task) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr first_error;
  const auto work = [&] {
    try {
      for (size_t index = 0; (index = next++) < count;) task(index);
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      if (!first_error) first_error = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      for (size_t i = 1; i < std::min(count, threads); ++i) helpers.emplace_back(work);
    } catch (const std::system_error&) {
      // Out of threads: those that did start do all the work.
    }
    work();
  }
  if (first_error) std::rethrow_exception(first_error);
}

}  // namespace assay
