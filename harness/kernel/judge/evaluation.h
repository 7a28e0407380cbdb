// What became of solutions on workloads.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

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
  // Versions by name: of python itself, of the packages that matter, and torch_cuda.
  std::map<std::string, std::string> python;
  std::string why_no_python;
};

struct Correctness {
  double max_abs = 0;  // over finite pairs
  double max_rel = 0;
  uint64_t compared = 0;
  uint64_t failing = 0;
  uint64_t non_finite = 0;     // the pairs that the maxima leave out
  bool gave_infinity = false;  // where the reference did not
  bool gave_nan = false;
};

struct Evaluation {
  Status status = Status::kRuntimeError;
  std::string reason;  // printable and short, as are `log` and `warnings`
  std::string log;     // what the solution or its compiler printed
  std::vector<std::string> warnings;
  Correctness correctness;  // only if has_correctness()
  double seconds = 0;       // only if passed(): the medians of the timed calls
  double reference_seconds = 0;
  double noise = 0;  // the factor by which the speedup may be off; 0 on a GPU
  std::string timestamp;
  std::string missing_module;  // that Python could not find, if that is why it failed

  bool passed() const { return status == Status::kPassed; }
  bool has_correctness() const { return passed() || status == Status::kIncorrectNumerical; }
  double speedup() const { return reference_seconds / seconds; }
};

struct SolutionResult {
  std::string name;
  Language language = Language::kCpp;
  bool on_gpu = false;
  bool reference_on_gpu = false;
  std::optional<std::string> not_run;  // why
  std::string hardware;
  std::map<std::string, std::string> libs;
  double copy_bandwidth = 0;            // 0 on the CPU
  std::vector<Evaluation> evaluations;  // one for each workload, if it ran
};

struct KernelResult {
  std::string definition;
  std::vector<Workload> workloads;
  std::vector<SolutionResult> solutions;
  uint64_t seed = 0;
  std::vector<Workload> skipped;  // for a tensor file that is absent
  bool at_fault = false;          // a data set's definition or reference; no solution is blamed
};

}  // namespace assay::kernel
