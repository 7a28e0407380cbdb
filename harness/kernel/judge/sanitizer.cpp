#include "kernel/judge/sanitizer.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>

#include "base/parallel.h"
#include "base/text.h"
#include "kernel/judge/runner.h"
#include "os/files.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

struct SanitizerTool {
  const char* name;
  const char* option;
  uint64_t most_bytes;  // larger workloads are left out, except for a unit's smallest
};

// The padding keeps a stray access out of the next buffer. racecheck is a thousand times as slow as
// the kernel, and a race does not need many blocks to show.
constexpr std::array kTools = {SanitizerTool{"memcheck", "--padding=4096", UINT64_MAX},
                               SanitizerTool{"racecheck", "--print-level=error", 16'000'000}};

// The indices of the workloads to check, by unit and then by size.
std::vector<size_t> smallest_first(const std::vector<Workload>& workloads, uint64_t most_bytes) {
  std::vector<size_t> order(workloads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](size_t i) { return std::pair(workloads[i].unit, workloads[i].bytes()); });
  std::vector<size_t> chosen;
  for (const size_t i : order) {
    if (chosen.empty() || workloads[chosen.back()].unit != workloads[i].unit ||
        workloads[i].bytes() <= most_bytes)
      chosen.push_back(i);
  }
  return chosen;
}

// Calls the solution on the workloads in `order`, up to the first finding or trouble. Returns the
// index of the last workload that it called, and the outcome.
std::pair<size_t, Evaluation> run_tool(const Job& job, const Library& solution,
                                       const SanitizerTool& tool,
                                       const std::vector<size_t>& order) {
  const TemporaryFolder folder(job.folder);
  const fs::path log_file = folder.path() / "log";
  const auto read_log = [&] {
    std::string log(fs::exists(log_file) ? std::min<uint64_t>(fs::file_size(log_file), 1 << 20) : 0,
                    '\0');
    if (!log.empty()) FileSource(log_file).read_at(0, log);
    return log;
  };
  // torch would otherwise cut its tensors from large blocks, within which anything goes.
  WorkerPool workers(job,
                     {"env", "PYTORCH_NO_CUDA_MEMORY_CACHING=1", job.sanitizer, "--tool", tool.name,
                      tool.option, "--target-processes=all", "--report-api-errors=no",
                      "--show-backtrace=device", "--print-limit=4", "--log-file", log_file});
  size_t at = 0;
  std::string trouble;
  for (const size_t index : order) {
    if (!trouble.empty() || sanitizer_finding(read_log())) break;
    const Workload& workload = job.workloads[at = index];
    const StoredInputs stored = read_stored_inputs(workload);
    Runner runner(job, workload, stored, solution, workers);
    try {
      runner.run(schedule_calls(workload, job.seed, {}).front());
    } catch (const CallFailure& failure) {
      trouble = failure.reason;
    } catch (const Error& error) {
      trouble = one_line(error.what());
    }
    runner.finish();
  }
  workers.let_end();
  const std::string log = read_log();
  if (const auto finding = sanitizer_finding(log)) {
    return {at,
            {.status = Status::kRuntimeError,
             .reason = fmt::format("compute-sanitizer's {} found: {}", tool.name, *finding),
             .timestamp = utc_now()}};
  }
  if (trouble.empty() && !contains(log, "SUMMARY: 0 "))
    trouble = "its log says " + one_line(log, 300);
  return {at,
          {.status = Status::kPassed,
           .no_score = trouble.empty() ? "" : fmt::format("under {}, {}", tool.name, trouble)}};
}

}  // namespace

std::optional<std::string> sanitizer_finding(std::string_view log) {
  constexpr auto kStarts = names("Invalid ", "Error: Race reported", "Out-of-range ", "Misaligned ",
                                 "Malloc/Free error", "Stack overflow");
  std::vector<std::string> parts;
  for (std::string_view line : split_lines(log)) {
    line = trim(line.substr(std::min(line.find_first_not_of('='), line.size())));
    const bool starts =
        std::ranges::any_of(kStarts, [&](auto start) { return line.starts_with(start); });
    if (!parts.empty() && (starts || line.empty() || parts.size() == 5)) break;
    if (starts || !parts.empty()) parts.push_back(one_line(line, 160));
  }
  return parts.empty() ? std::nullopt : std::optional(join(parts, " "));
}

std::vector<std::vector<Evaluation>> sanitize_solutions(const Job& job) {
  std::vector evaluations(
      job.solutions.size(),
      std::vector<Evaluation>(job.workloads.size(), {.status = Status::kPassed}));
  const uint64_t largest = std::ranges::max(job.workloads, {}, &Workload::bytes).bytes();
  const size_t at_once =
      std::clamp<uint64_t>(job.memory_bytes / (4 * largest + 1), 1, job.most_workers);
  std::mutex mutex;
  parallel_for(kTools.size() * job.solutions.size(), at_once, [&](size_t i) {
    const size_t solution = i / kTools.size();
    const SanitizerTool& tool = kTools[i % kTools.size()];
    for (auto order = smallest_first(job.workloads, tool.most_bytes); !order.empty();) {
      auto [workload, outcome] = run_tool(job, job.solutions[solution], tool, order);
      const size_t unit = job.workloads[workload].unit;
      std::erase_if(order, [&](size_t other) { return job.workloads[other].unit <= unit; });
      const std::lock_guard lock(mutex);
      Evaluation& known = evaluations[solution][workload];
      if (known.passed() && (!outcome.passed() || known.no_score.empty()))
        known = std::move(outcome);
    }
  });
  return evaluations;
}

}  // namespace assay::kernel
