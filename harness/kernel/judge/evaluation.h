// The results of `assay kernel eval`, as plain values. A KernelResult has a SolutionResult for each
// solution, and that has an Evaluation for each workload.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/definition/workload.h"
#include "kernel/judge/status.h"

namespace assay::kernel {

enum class Language { kCpp, kCuda, kPython, kTriton, kOther };

constexpr auto names_of(Language) { return names("cpp", "cuda", "python", "triton", "other"); }

// Where kernels run, which under a launcher is not where assay does.
struct Machine {
  std::string cpu;
  std::string gpu;  // empty if there is none to use
  std::string why_no_gpu;
  std::string architecture;  // "sm_90"
  std::string driver;
  std::string cupti;
  double copy_bandwidth = 0;  // of the GPU: bytes read plus bytes written, each second
  size_t most_workers = 1;    // that its memory and its GPU allow at a time
  uint64_t memory_bytes = 0;  // its own or the GPU's, whichever is less
  std::string sanitizer;      // the path of compute-sanitizer, if it has that
  // Versions by name: of python itself, of the packages that matter, and torch_cuda.
  std::map<std::string, std::string> python;
  std::string why_no_python;

  bool runs_torch_on_gpu() const { return !gpu.empty() && python.contains("torch_cuda"); }
};

// The figures from comparing a solution's values with the reference's.
struct Correctness {
  double max_abs = 0;  // over finite pairs
  double max_rel = 0;
  uint64_t compared = 0;
  uint64_t failing = 0;
  uint64_t non_finite = 0;     // the pairs that the maxima leave out
  bool gave_infinity = false;  // where the reference did not
  bool gave_nan = false;
};

// The time of a call on both sides, by one clock.
struct Speed {
  double seconds = 0;  // typical; 0 if it was not timed
  double reference_seconds = 0;
  double noise = 1;  // the factor by which the speedup may be off

  explicit operator bool() const { return seconds > 0; }
  double speedup() const { return reference_seconds / seconds; }
};

// What became of one solution on one workload.
struct Evaluation {
  Status status = Status::kRuntimeError;
  std::string reason;  // printable and short, as are `log` and `warnings`
  std::string log;     // what the solution or its compiler printed
  std::vector<std::string> warnings;
  Correctness correctness;     // only if has_correctness()
  double error_ratio = -1;     // its error over the reference's; negative if that was not measured
  std::string why_unmeasured;  // why no tolerance was measured, although none is stated
  bool upstream_correct = false;     // the evaluator that the kernel comes from would pass it
  Speed speed;                       // only if passed(); on a GPU, that of the device
  Speed host_speed;                  // only on a GPU
  std::vector<std::string> kernels;  // that it launched there, the one with the most time first
  std::string no_score;              // why the workload was skipped; then the rest is empty
  bool calls_reference = false;      // it does nothing but call the operator that it implements
  std::optional<bool> sanitized;     // set only for a right solution on a GPU
  std::string why_unsanitized;       // empty if --no-sanitize was the reason
  std::string timestamp;
  std::string missing_module;  // that Python could not find, if that is why it failed

  bool passed() const { return status == Status::kPassed; }
  bool has_correctness() const { return passed() || status == Status::kIncorrectNumerical; }
  bool failed() const { return !passed() && no_score.empty(); }
};

// "1.2", "310", "1.8e+06".
std::string ratio_text(double ratio);

// "its error is 310 times the reference's".
std::string describe_error_ratio(double ratio);

struct SolutionResult {
  std::string name;
  Language language = Language::kCpp;
  bool on_gpu = false;
  bool reference_on_gpu = false;
  std::optional<std::string> not_run;  // why it did not run
  std::string hardware;
  std::map<std::string, std::string> libs;  // versions and flags, for Traces
  double copy_bandwidth = 0;                // 0 on the CPU
  std::vector<Evaluation> evaluations;      // one for each workload, if it ran
  bool is_scored_by_host = false;           // as KernelBench and BackendBench score
};

// A sample that is left out, because the operator rejects it or assay cannot pass it to a worker.
struct RefusedSample {
  std::string uuid;
  std::string reason;
};

struct KernelResult {
  std::string definition;
  std::vector<Workload> workloads;
  std::vector<SolutionResult> solutions;
  uint64_t seed = 0;
  std::vector<Workload> skipped;  // these need a tensor file that is absent
  bool has_upstream = false;      // it comes from another evaluator, whose verdict is given too
  Form form = Form::kDefinition;
  bool at_fault = false;  // its definition or reference is faulty, so no solution is blamed
  bool is_timed = true;
  std::string unjudged;  // why a problem or an operator cannot be judged
  std::vector<RefusedSample> refusals;
};

}  // namespace assay::kernel
