#include "kernel/judge/judge_client.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "base/parallel.h"
#include "base/text.h"
#include "kernel/judge/job_file.h"
#include "os/files.h"
#include "os/host.h"
#include "os/process.h"

namespace assay::kernel {
namespace {

// This keeps a job and its messages within some megabytes.
constexpr size_t kEvaluationsPerJudge = 2000;
constexpr uint64_t kMostMessageBytes = 32'000'000;

// A judge times its workers out itself. This generous limit is for a judge that a solution has
// stopped.
double judge_timeout(const Job& job) {
  constexpr double kStartSeconds = 30;
  constexpr double kBytesPerSecond = 200'000;  // for making and comparing all the calls' values
  double seconds = 0;
  for (const Library& solution : job.solutions) seconds += solution.load_seconds;
  for (const Workload& workload : job.workloads) {
    const double each =
        job.timeout + kStartSeconds + static_cast<double>(workload.bytes()) / kBytesPerSecond;
    // The reference may take turns with each solution, and a sanitizer has two tools.
    seconds += each * static_cast<double>(2 * job.solutions.size() + 1);
  }
  return seconds + job.timeout + job.reference.load_seconds;
}

// The last lines of the output that are no messages, such as a launcher's complaint.
std::string launcher_words(const Job& job, std::string_view output) {
  std::vector<std::string_view> lines = split_lines(output);
  std::erase_if(lines, [&](std::string_view line) { return contains(line, job.token); });
  std::string text;
  for (size_t i = lines.size() - std::min<size_t>(lines.size(), 10); i < lines.size(); ++i) {
    text += "\n" + one_line(lines[i]);
  }
  return text;
}

template <class Item>
std::vector<Item> slice(const std::vector<Item>& all, size_t first, size_t count) {
  const auto begin = all.begin() + static_cast<ptrdiff_t>(first);
  return {begin, begin + static_cast<ptrdiff_t>(std::min(count, all.size() - first))};
}

// As many solutions from `first` on as one judge can take. Each one in Python keeps a worker, so
// their number is limited by the memory.
std::vector<Library> batch_from(const Job& job, size_t first) {
  std::vector<Library> batch;
  size_t workers = 1;  // the reference's
  for (const Library& solution : slice(job.solutions, first, kEvaluationsPerJudge)) {
    workers += solution.is_python;
    if (!batch.empty() && job.most_workers > 1 && workers > job.most_workers) break;
    batch.push_back(solution);
  }
  return batch;
}

}  // namespace

Captured JudgeClient::run_there(std::vector<std::string> words, double timeout) const {
  constexpr double kQueueSeconds = 24 * 3600;
  return capture_process(arguments_of({.words = std::move(words)}, launcher_), caller_environment(),
                         {}, timeout + (launcher_ ? kQueueSeconds : 0), kMostMessageBytes);
}

JudgeMessages JudgeClient::run_judge(Job job) const {
  std::random_device entropy;
  job.token = fmt::format("{:08x}{:08x}{:08x} ", entropy(), entropy(), entropy());
  job.folder = folder_;
  const fs::path job_file = folder_ / ("job-" + new_id());
  write_file(job_file, job_bytes(job));
  const Captured captured =
      run_there({own_program(), "kernel", "judge", job_file}, judge_timeout(job));
  JudgeMessages messages = parse_messages(job, captured.output);
  if (messages.trouble) return messages;
  if (!messages.machine || (messages.started == 0 && !job.solutions.empty())) {
    fail("{} {} before any solution had run{}",
         launcher_ ? "the launcher '" + one_line(to_string(*launcher_)) + "'" : "the judge",
         captured.exit.description, launcher_words(job, captured.output));
  }
  if (messages.started > messages.evaluations.size()) {
    const bool hung = captured.exit.kind == Exit::Kind::kTimedOut;
    messages.ended_early = !hung;
    messages.evaluations.push_back(
        {.status = hung ? Status::kTimeout : Status::kRuntimeError,
         .reason = "while it ran, the process that watched it " + captured.exit.description,
         .log = std::string(trim(launcher_words(job, captured.output))),
         .timestamp = utc_now()});
  }
  return messages;
}

Machine JudgeClient::describe(bool find_gpu, const std::string& python) const {
  const JudgeMessages messages =
      run_judge({.python = python, .find_gpu = find_gpu, .timeout = 600});
  if (messages.trouble) fail("{}", messages.trouble->cause);
  return *messages.machine;
}

// Where nothing is timed, large workloads are worth starting further judges for.
size_t JudgeClient::judges_for(const Job& job) const {
  constexpr uint64_t kBytesForEach = 200'000'000;
  constexpr size_t kCoresForEach = 4;
  if (job.is_timed || !job.sanitizer.empty() || launcher_) return 1;
  uint64_t bytes = 0;
  for (const Workload& workload : job.workloads) bytes += workload.bytes();
  const size_t judges = std::min(
      {job.workloads.size(), bytes / kBytesForEach, core_count() / kCoresForEach,
       job.most_workers / (job.solutions.size() + 1), job.memory_bytes / (20 * bytes + 1)});
  return std::max<size_t>(judges, 1);
}

JobResult JudgeClient::evaluate(const Job& job, const Starting& starting) const {
  const size_t judges = judges_for(job);
  if (judges == 1) return evaluate_in_sequence(job, starting);
  starting(job.workloads);
  std::vector<size_t> order(job.workloads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t i) { return job.workloads[i].bytes(); });
  std::vector<JobResult> parts(judges);
  parallel_for(judges, judges, [&](size_t judge) {
    Job part = job;
    part.workloads.clear();
    for (size_t i = judge; i < order.size(); i += judges)
      part.workloads.push_back(job.workloads[order[i]]);
    parts[judge] = evaluate_in_sequence(part, [](const std::vector<Workload>&) {});
  });
  JobResult job_result = {std::vector(job.solutions.size(), std::vector<Evaluation>(order.size()))};
  for (size_t i = 0; i < order.size(); ++i) {
    JobResult& part = parts[i % judges];
    if (part.trouble)
      return {.trouble = part.trouble,
              .troubled_workload = order[part.troubled_workload * judges + i % judges]};
    for (size_t solution = 0; solution < job.solutions.size(); ++solution)
      job_result.evaluations[solution][order[i]] =
          std::move(part.evaluations[solution][i / judges]);
  }
  return job_result;
}

JobResult JudgeClient::evaluate_in_sequence(const Job& job, const Starting& starting) const {
  JobResult job_result = {std::vector<std::vector<Evaluation>>(job.solutions.size())};
  Job part = job;
  for (size_t first = 0; first < job.solutions.size();) {
    const std::vector<Library> batch = batch_from(job, first);
    std::optional<size_t> suspect;  // the evaluation during which a judge last ended
    for (size_t done = 0; done < batch.size() * job.workloads.size();) {
      // After a judge was brought down, the next one only finishes that workload.
      const size_t within = done % batch.size();
      part.solutions = slice(batch, within, batch.size());
      part.workloads = slice(job.workloads, done / batch.size(),
                             within > 0 ? 1 : kEvaluationsPerJudge / batch.size());
      starting(part.workloads);
      JudgeMessages messages = run_judge(part);
      // A launcher that starts several tasks would answer more than once.
      if (messages.evaluations.size() > part.solutions.size() * part.workloads.size()) {
        fail("more than one judge answered");
      }
      // A scheduler or a lack of memory can end a judge too, so it takes two to blame a solution.
      if (const size_t last = done + messages.evaluations.size() - 1;
          messages.ended_early && std::exchange(suspect, last) != last) {
        messages.evaluations.pop_back();
      }
      for (Evaluation& evaluation : messages.evaluations) {
        job_result.evaluations[first + done++ % batch.size()].push_back(std::move(evaluation));
      }
      if (messages.trouble) {
        return {.trouble = messages.trouble,
                .troubled_workload = std::min(done / batch.size(), job.workloads.size() - 1)};
      }
    }
    first += batch.size();
  }
  return job_result;
}

}  // namespace assay::kernel
