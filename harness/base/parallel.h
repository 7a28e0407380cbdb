#pragma once

#include <cstddef>
#include <functional>

namespace assay {

// Calls task(0) to task(count - 1), taken in that order, on up to `threads` threads, the caller's
// among them. After an exception no further task starts, and it is rethrown here.
void parallel_for(size_t count, size_t threads, const std::function<void(size_t)>& task);

}  // namespace assay
