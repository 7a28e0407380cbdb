// What `assay bisect` found. Every answer here was confirmed by probes of its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "base/names.h"
#include "base/secrets.h"

namespace assay::bisect {

enum class Question { kCause, kFlag, kFile, kFunction, kPass, kLaunch };
constexpr auto names_of(Question) {
  return names("cause", "flag", "file", "function", "pass", "launch");
}

enum class FaultKind { kMismatch, kFailure, kHang, kBuild, kSlowdown };
constexpr auto names_of(FaultKind) {
  return names("mismatch", "failure", "hang", "build", "slowdown");
}

enum class Cause { kFlaky, kNondeterministicBuild, kUndefinedBehaviour, kRounding, kToolchain };
constexpr auto names_of(Cause) {
  return names("flaky", "nondeterministic-build", "undefined-behaviour", "rounding", "toolchain");
}

struct CauseAnswer {
  Cause cause = Cause::kToolchain;
  std::string evidence;
  bool acquits_compiler = false;  // the reference's own compiler shows undefined behaviour
};

// `flags` are the differences between the variants that bring on the fault, such as "-O3". Adding
// the flags of `cure` to the candidate's makes the fault go, such as "-fno-tree-vectorize".
struct FlagAnswer {
  std::vector<std::string> flags;
  std::vector<std::string> cure;
  std::string note;
};

struct FileAnswer {
  std::vector<std::string> files;
  bool link = false;  // the link step is at fault too, or alone
  size_t total = 0;   // the number of sources that both sides compile
  std::string note;
};

struct FunctionAnswer {
  std::vector<std::string> functions;
  std::string note;
};

struct PassAnswer {
  std::string name;
  std::optional<std::string> function;
  std::string flag;  // that cures the fault with GCC, or stops after the pass with LLVM
  std::string file;
};

// The first element of a device buffer that differs, with its value on each side.
struct WrongElement {
  uint64_t index = 0;  // from 0
  std::string type;    // "float32", or where it is not known, "4 bytes"
  std::string reference;
  std::string candidate;

  bool operator==(const WrongElement&) const = default;
};

// The first kernel launch after which device memory differs, or that fails.
struct LaunchAnswer {
  size_t index = 0;  // of the launch; it counts from 1, as does `buffer`
  size_t total = 0;
  std::string kernel;
  std::optional<size_t> buffer;  // none if the kernel faulted
  uint64_t bytes = 0;
  std::vector<size_t> set_aside;        // buffers that differ between two runs of the reference
  std::optional<WrongElement> element;  // the first, unless the candidate varies in that buffer
  bool after_tolerated = false;         // memory differed earlier, within the tolerance

  bool operator==(const LaunchAnswer&) const = default;
};

struct Reduction {
  std::string file;
  uint64_t lines_before = 0;
  uint64_t lines = 0;
  bool is_finished = false;  // false if the time ran out first
  bool is_checked = false;   // the sanitizers have checked it for undefined behaviour
};

// A question or a task that was not completed, and why.
struct Skipped {
  std::string by;  // a question, "bundle" or "reduce"
  std::string reason;
};

struct Answers {
  std::string benchmark;
  std::string mode;
  std::string reference;
  std::string candidate;
  std::optional<FaultKind> fault;  // none if it did not reproduce
  std::string description;
  std::optional<CauseAnswer> cause;
  std::optional<FlagAnswer> flag;
  std::optional<FileAnswer> file;
  std::optional<FunctionAnswer> function;
  std::optional<PassAnswer> pass;
  std::optional<LaunchAnswer> launch;
  std::optional<std::string> bundle;
  std::optional<Reduction> reduction;
  std::vector<Skipped> skipped;
  size_t builds = 0;
  Secrets secrets;  // to hide, since the texts above may hold them

  bool has_answer() const { return cause || flag || file || function || pass || launch; }
};

Json to_json(const Reduction& reduction);
std::string describe(const Reduction& reduction);

Json to_json(const Answers& answers);

// The text comes in parts, so that each can be printed as soon as it is known.
std::string render_fault(const Answers& answers);
std::string render_answer(const Answers& answers, Question question);
std::string render_ending(const Answers& answers);

}  // namespace assay::bisect
