#include "execute/jobs.h"

#include <fmt/format.h>

#include "os/host.h"

namespace assay {

Jobs::Jobs(size_t limit, size_t benchmarks, Progress progress)
    : limit_(limit), benchmarks_(benchmarks), progress_(std::move(progress)) {}

Jobs::Slot::Slot(Jobs& jobs, std::string doing) : jobs_(jobs) {
  std::unique_lock lock(jobs.mutex_);
  jobs.freed_.wait(lock, [&] { return jobs.running_.size() < jobs.limit_; });
  entry_ = jobs.running_.insert(jobs.running_.end(), std::move(doing));
  jobs.progress_(
      fmt::format("[{}/{}] {}", jobs.done_, jobs.benchmarks_, fmt::join(jobs.running_, ", ")));
}

Jobs::Slot::~Slot() {
  const std::lock_guard lock(jobs_.mutex_);
  jobs_.running_.erase(entry_);
  jobs_.freed_.notify_one();
}

void Jobs::count_benchmark_done() {
  const std::lock_guard lock(mutex_);
  ++done_;
}

FileLock lock_machine(const Project& project, FileLock::Kind kind, const Progress& progress) {
  const fs::path file = project.state / (host_name() + ".lock");
  FileWriter(file, FileWriter::Existing::kAppend).close();
  if (auto lock = FileLock::try_take(file, kind)) return std::move(*lock);
  progress("waiting for another run in this project, since timing needs the machine to itself");
  return {file, kind};
}

}  // namespace assay
