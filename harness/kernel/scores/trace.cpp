#include "kernel/scores/trace.h"

#include "base/json.h"
#include "base/text.h"
#include "os/file.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

constexpr std::array kErrorKeys = {"max_relative_error", "max_absolute_error"};

// FlashInfer-Bench gives an infinity or a NaN as the error of an output that has one. Its schema
// wants a number there, so they are written as Python's json module writes them.
std::string with_bare_non_finite(std::string line) {
  for (const char* key : kErrorKeys) {
    for (const char* word : {"Infinity", "NaN"}) {
      line = replace_all(line, fmt::format(R"("{}":"{}")", key, word),
                         fmt::format(R"("{}":{})", key, word));
    }
  }
  return line;
}

std::string trace_log(const Evaluation& evaluation) {
  std::vector<std::string> parts = evaluation.warnings;
  if (!evaluation.reason.empty()) parts.push_back(evaluation.reason);
  if (!evaluation.log.empty()) parts.push_back(evaluation.log);
  return join(parts, "\n");
}

Json evaluation_json(const Evaluation& evaluation, const SolutionResult& solution, uint64_t seed) {
  Json correctness = correctness_json(evaluation);
  if (!correctness.is_null()) correctness["extra"]["seed"] = seed;
  const Correctness& figures = evaluation.correctness;
  if (!correctness.is_null() && (figures.gave_infinity || figures.gave_nan)) {
    for (const char* key : kErrorKeys)
      correctness[key] = figures.gave_infinity ? "Infinity" : "NaN";
  }
  return {{"status", name_of(evaluation.status)},
          {"environment", {{"hardware", solution.hardware}, {"libs", solution.libs}}},
          {"timestamp", evaluation.timestamp},
          {"log", trace_log(evaluation)},
          {"correctness", correctness},
          {"performance", performance_json(evaluation)}};
}

}  // namespace

Json correctness_json(const Evaluation& evaluation) {
  if (!evaluation.has_correctness()) return nullptr;
  const Correctness& figures = evaluation.correctness;
  return {{"max_relative_error", figures.max_rel},
          {"max_absolute_error", figures.max_abs},
          {"extra",
           {{"compared", figures.compared},
            {"failing", figures.failing},
            {"non_finite", figures.non_finite}}}};
}

Json performance_json(const Evaluation& evaluation) {
  return evaluation.passed() && evaluation.speed ? speed_json(evaluation.speed) : Json();
}

Json speed_json(const Speed& speed) {
  return {{"latency_ms", speed.seconds * 1e3},
          {"reference_latency_ms", speed.reference_seconds * 1e3},
          {"speedup_factor", speed.speedup()}};
}

std::string trace_lines(const KernelResult& kernel) {
  std::string lines;
  for (const SolutionResult& solution : kernel.solutions) {
    for (size_t i = 0; i < solution.evaluations.size(); ++i) {
      if (!solution.evaluations[i].no_score.empty()) continue;
      const Json trace = {
          {"definition", kernel.definition},
          {"workload", Json::parse(kernel.workloads[i].json)},
          {"solution", solution.name},
          {"evaluation", evaluation_json(solution.evaluations[i], solution, kernel.seed)}};
      lines += with_bare_non_finite(json_text(trace, -1));
    }
  }
  return lines;
}

void append_traces(const fs::path& file, const KernelResult& kernel) {
  if (file.has_parent_path()) make_folders(file.parent_path());
  FileWriter writer(file, FileWriter::Existing::kAppend);
  std::optional<FileLock> lock;
  char last = '\n';
  if (fs::is_regular_file(file)) {
    lock.emplace(file, FileLock::Kind::kExclusive);
    if (const uint64_t size = fs::file_size(file)) FileSource(file).read_at(size - 1, {&last, 1});
  }
  // A line that was cut short must not take the first new one with it.
  writer.write((last == '\n' ? "" : "\n") + trace_lines(kernel));
  writer.close();
}

}  // namespace assay::kernel
