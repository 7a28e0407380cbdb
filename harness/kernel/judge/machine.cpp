#include "kernel/judge/machine.h"

#include <unistd.h>

#include <algorithm>

#include "base/text.h"
#include "kernel/judge/worker_process.h"
#include "os/host.h"
#include "os/process.h"

namespace assay::kernel {
namespace {

// An idle worker with torch and a CUDA context holds under a gigabyte of either memory.
size_t workers_within(uint64_t memory_bytes) {
  constexpr uint64_t kBytesForEach = uint64_t{2} << 30;
  return std::clamp<uint64_t>(memory_bytes / kBytesForEach, 1, 8);
}

void add_gpu(const Job& job, Machine& machine) {
  try {
    const GpuDescription gpu = WorkerProcess(job.folder, {}).ask({WorkerAction::kDescribeGpu}).gpu;
    machine.gpu = get_text(gpu.name);
    machine.architecture = fmt::format("sm_{}", gpu.architecture);
    machine.driver =
        fmt::format("{}.{}", gpu.driver_version / 1000, gpu.driver_version % 1000 / 10);
    machine.cupti = std::to_string(gpu.cupti_version);
    machine.copy_bandwidth = gpu.copy_bandwidth;
    machine.memory_bytes = std::min(machine.memory_bytes, gpu.memory_bytes);
    machine.sanitizer = find_cuda_program("compute-sanitizer").value_or("");
    machine.most_workers =
        gpu.exclusive ? 1 : std::min(machine.most_workers, workers_within(gpu.memory_bytes));
  } catch (const CallFailure& failure) {
    machine.why_no_gpu = failure.reason;
  }
}

void add_python(const Job& job, Machine& machine) {
  const Captured answer = capture_process(
      {job.python, "-B", support_folder() / "python/assay_describe.py"}, caller_environment());
  for (const std::string_view line : split_lines(answer.output)) {
    const std::vector<std::string_view> words = split(line, ' ');
    if (words.size() == 3 && words[0] == "assay-has") machine.python.emplace(words[1], words[2]);
  }
  if (answer.exit.exited_with(0) && machine.python.contains("python")) return;
  machine.python.clear();
  machine.why_no_python = fmt::format("'{}' {}{}{}", one_line(job.python), answer.exit.description,
                                      answer.output.empty() ? "" : ": ", one_line(answer.output));
}

}  // namespace

uint64_t host_memory_bytes() {
  return static_cast<uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
}

std::optional<fs::path> find_cuda_program(const std::string& name) {
  const Environment& env = caller_environment();
  if (auto program = find_program(name, env)) return program;
  const fs::path home = env.contains("CUDA_HOME") ? env.at("CUDA_HOME") : "/usr/local/cuda";
  return find_program(home / "bin" / name, env);
}

Machine describe_machine(const Job& job) {
  Machine machine = {.cpu = cpu_model(),
                     .most_workers = workers_within(host_memory_bytes()),
                     .memory_bytes = host_memory_bytes()};
  if (job.find_gpu) add_gpu(job, machine);
  if (!job.python.empty()) add_python(job, machine);
  return machine;
}

}  // namespace assay::kernel
