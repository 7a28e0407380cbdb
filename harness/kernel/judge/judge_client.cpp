#include "kernel/judge/judge_client.h"

#include <random>

#include "base/text.h"
#include "kernel/judge/job_file.h"
#include "os/files.h"
#include "os/host.h"
#include "os/process.h"

namespace assay::kernel {
namespace {

// So many that their messages still fit in what capture_process keeps.
constexpr size_t kSolutionsPerJudge = 64;

// A judge times its workers out itself. This is for one that a solution has stopped.
double judge_patience(const Job& job, bool launched) {
  constexpr double kQueueSeconds = 24 * 3600;
  constexpr double kStartSeconds = 30;
  constexpr double kBytesPerSecond = 200'000;  // for making and comparing all the calls' values
  const double each =
      job.timeout + kStartSeconds + static_cast<double>(job.workload.bytes()) / kBytesPerSecond;
  return each * static_cast<double>(job.solutions.size() + 1) + (launched ? kQueueSeconds : 0);
}

std::string launcher_words(const Job& job, std::string_view output) {
  std::vector<std::string_view> lines = split_lines(output);
  std::erase_if(lines, [&](std::string_view line) { return contains(line, job.token); });
  std::string text;
  for (size_t i = lines.size() - std::min<size_t>(lines.size(), 10); i < lines.size(); ++i) {
    text += "\n" + one_line(lines[i]);
  }
  return text;
}

}  // namespace

Judgement JudgeClient::consult(Job job) const {
  std::random_device entropy;
  job.token = fmt::format("{:08x}{:08x}{:08x} ", entropy(), entropy(), entropy());
  const fs::path job_file = folder_ / ("job-" + new_id());
  write_file(job_file, job_bytes(job));
  const Command judge = {.words = {own_program(), "kernel", "judge", job_file}};
  const Captured captured = capture_process(arguments_of(judge, launcher_), caller_environment(),
                                            {}, judge_patience(job, launcher_.has_value()));
  Judgement findings = parse_findings(job, captured.output);
  if (findings.trouble) fail("{}", *findings.trouble);
  if (!findings.machine || (findings.started == 0 && !job.solutions.empty())) {
    fail("{} {} before any solution had run{}",
         launcher_ ? "the launcher '" + one_line(to_string(*launcher_)) + "'" : "the judge",
         captured.exit.description, launcher_words(job, captured.output));
  }
  if (findings.started > findings.evaluations.size()) {
    const bool hung = captured.exit.kind == Exit::Kind::kTimedOut;
    findings.evaluations.push_back(
        {.status = hung ? Status::kTimeout : Status::kRuntimeError,
         .reason = "while it ran, the process that watched it " + captured.exit.description,
         .log = std::string(trim(launcher_words(job, captured.output))),
         .timestamp = utc_now()});
  }
  return findings;
}

Machine JudgeClient::describe(bool find_gpu) const {
  return *consult({.find_gpu = find_gpu, .timeout = 600}).machine;
}

std::vector<Evaluation> JudgeClient::evaluate(const Job& job) const {
  std::vector<Evaluation> evaluations;
  while (evaluations.size() < job.solutions.size()) {
    Job rest = job;
    rest.solutions.erase(rest.solutions.begin(), rest.solutions.begin() + std::ssize(evaluations));
    rest.solutions.resize(std::min(rest.solutions.size(), kSolutionsPerJudge));
    const Judgement findings = consult(rest);
    // A launcher that starts several tasks would answer more than once.
    if (findings.evaluations.size() > rest.solutions.size()) fail("more than one judge answered");
    evaluations.insert(evaluations.end(), findings.evaluations.begin(), findings.evaluations.end());
  }
  return evaluations;
}

}  // namespace assay::kernel
