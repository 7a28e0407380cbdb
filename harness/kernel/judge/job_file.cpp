#include "kernel/judge/job_file.h"

#include <nlohmann/json.hpp>

#include "base/text.h"

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, least, most)

// These two must be found by their argument's namespace.
void to_json(nlohmann::json& json, const std::optional<Range>& range) {
  if (range) json = *range;
}

void from_json(const nlohmann::json& json, std::optional<Range>& range) {
  if (!json.is_null()) range = json.get<Range>();
}

}  // namespace assay

namespace assay::kernel {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tensor, name, dtype, shape, may_be_left_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkloadInput, tensor, on_host, origin, range, bits, path,
                                   file_offset, fixed, scales, mutated, always_gets_hard_trials)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Workload, uuid, inputs, outputs, sample, unit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TensorTolerance, abs, rel, matched)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bound, abs, rel, typical, matched, rms, is_for_integers_too)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Speed, seconds, reference_seconds, noise)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Library, path, on_gpu, is_python, load_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trouble, cause, draws_samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, token, folder, python, find_gpu, solutions, reference,
                                   reference_may_sample, workloads, is_measured, tolerance,
                                   has_upstream, upstream, upstream_passes_nan, form, is_quick,
                                   is_timed, sanitizer, seed, timeout, memory_bytes, most_workers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, cpu, gpu, why_no_gpu, architecture, driver, cupti,
                                   copy_bandwidth, most_workers, memory_bytes, sanitizer, python,
                                   why_no_python)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Correctness, max_abs, max_rel, compared, failing, non_finite,
                                   gave_infinity, gave_nan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Evaluation, status, reason, log, warnings, correctness,
                                   error_ratio, why_unmeasured, upstream_correct, speed, host_speed,
                                   kernels, no_score, calls_reference, timestamp, missing_module)

namespace {

std::string judge_message(const Job& job, const char* kind, nlohmann::json content) {
  nlohmann::json message;
  message[kind] = std::move(content);
  return job.token + message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace

// CBOR, since a path need not be UTF-8.
std::string job_bytes(const Job& job) {
  std::string bytes;
  nlohmann::json::to_cbor(job, bytes);
  return bytes;
}

Job parse_job(std::string_view bytes) { return nlohmann::json::from_cbor(bytes).get<Job>(); }

std::string machine_message(const Job& job, const Machine& machine) {
  return judge_message(job, "machine", machine);
}

std::string start_message(const Job& job) { return judge_message(job, "start", true); }

std::string evaluation_message(const Job& job, const Evaluation& evaluation) {
  return judge_message(job, "evaluation", evaluation);
}

std::string trouble_message(const Job& job, const Trouble& trouble) {
  return judge_message(job, "trouble", trouble);
}

JudgeMessages parse_messages(const Job& job, std::string_view output) {
  JudgeMessages messages;
  for (const std::string_view line : split_lines(output)) {
    const size_t at = line.find(job.token);
    if (at == std::string_view::npos) continue;
    const auto message = nlohmann::json::parse(line.substr(at + job.token.size()), nullptr, false);
    if (message.contains("machine")) {
      if (messages.machine && !job.solutions.empty()) fail("more than one judge answered");
      messages.machine = message["machine"].get<Machine>();
    } else if (message.contains("start") && messages.started == messages.evaluations.size()) {
      ++messages.started;
    } else if (message.contains("evaluation") && messages.started > messages.evaluations.size()) {
      messages.evaluations.push_back(message["evaluation"].get<Evaluation>());
    } else if (message.contains("trouble")) {
      messages.trouble = message["trouble"].get<Trouble>();
    } else {
      break;
    }
  }
  return messages;
}

}  // namespace assay::kernel
