#include "kernel/judge/worker_pool.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/parallel.h"
#include "os/host.h"

namespace assay::kernel {

WorkerPool::WorkerPool(const Job& job) : job_(job) {
  std::vector<const Library*> all = {&job.reference};
  for (const Library& solution : job.solutions) all.push_back(&solution);
  std::vector<const Library*> python;
  for (const Library* library : all) {
    if (library->is_python) {
      python.push_back(library);
    } else if (library->on_gpu) {
      spares_to_come_ += job.workloads.size();
    }
  }
  if (job.most_workers == 1) return;
  std::vector<Worker> workers = start(python);
  for (size_t i = 0; i < python.size(); ++i) {
    workers[i]->pause();
    kept_[python[i]->path] = std::move(workers[i]);
  }
}

std::vector<WorkerPool::Worker> WorkerPool::start(
    const std::vector<const Library*>& libraries) const {
  // The processes are all started from this thread, since a worker ends with the thread that
  // started it. Only the opening of their devices goes side by side.
  std::vector<Worker> workers;
  for (const Library* library : libraries) {
    std::vector<std::string> command = sanitizer_;
    if (library->is_python) {
      command.insert(command.end(), {job_.python, "-u", "-B",
                                     support_folder() / "python/assay_worker.py", library->path});
    } else if (!command.empty()) {
      command.push_back(support_folder() / "assay-worker");
    }
    workers.push_back(std::make_unique<WorkerProcess>(job_.folder, command));
  }
  GpuUse use = job_.is_quick ? GpuUse::kQuickChecks : GpuUse::kTiming;
  if (!sanitizer_.empty()) use = GpuUse::kSanitizing;
  parallel_for(workers.size(), workers.size(), [&](size_t i) {
    try {
      // Polling takes a core, which a kernel on the CPU or a small machine cannot spare.
      const bool on_gpu = libraries[i]->on_gpu;
      workers[i]->ask({.action = WorkerAction::kOpen,
                       .on_gpu = on_gpu,
                       .use = use,
                       .busy_polls = on_gpu && use == GpuUse::kTiming && core_count() >= 4});
    } catch (const CallFailure& failure) {
      workers[i]->fail_to_start(failure);
    }
  });
  return workers;
}

WorkerPool::Worker WorkerPool::take(const Library& library) {
  if (auto kept = kept_.extract(library.path)) {
    kept.mapped()->resume();
    return std::move(kept.mapped());
  }
  if (library.is_python || !library.on_gpu || !sanitizer_.empty())
    return std::move(start({&library}).front());
  if (spares_.empty()) {
    const size_t room = job_.most_workers - std::min(job_.most_workers, kept_.size());
    spares_ = start(std::vector(std::max<size_t>(std::min(room, spares_to_come_), 1), &library));
    spares_to_come_ -= std::min(spares_to_come_, spares_.size());
  }
  Worker worker = std::move(spares_.back());
  spares_.pop_back();
  return worker;
}

std::string WorkerPool::give_back(const Library& library, Worker worker) {
  const bool is_sanitized = !sanitizer_.empty();
  if (!is_sanitized && (!library.is_python || job_.most_workers == 1)) return worker->finish();
  try {
    worker->ask({WorkerAction::kRelease});
  } catch (const CallFailure&) {
    if (is_sanitized) worker->let_end();
    return worker->finish();
  }
  if (!is_sanitized) worker->pause();
  return (kept_[library.path] = std::move(worker))->take_log();
}

void WorkerPool::let_end() {
  for (const auto& [path, worker] : std::exchange(kept_, {})) worker->let_end();
}

}  // namespace assay::kernel
