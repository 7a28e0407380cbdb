#include "baseline/import.h"

#include <algorithm>

#include "base/encoding.h"
#include "compare/steps/pattern.h"
#include "judge/compare_outputs.h"
#include "judge/golden.h"
#include "judge/inspection.h"
#include "os/files.h"
#include "os/host.h"
#include "os/process.h"
#include "report/wording.h"
#include "store/baseline_writer.h"

namespace assay {
namespace {

const Mode& mode_to_import(const Benchmark& benchmark, const std::optional<std::string>& wanted) {
  std::vector<std::string> compared;
  for (const Mode& mode : benchmark.modes) {
    if (mode.is_compared()) compared.push_back(mode.name);
  }
  if (wanted ? std::ranges::count(compared, *wanted) == 0 : compared.size() != 1) {
    fail("--mode must name one of the modes that {} compares: {}", benchmark.file,
         compared.empty() ? "it has none" : join(compared, ", "));
  }
  return *benchmark.find_mode(wanted.value_or(compared.front()));
}

std::string output_to_import(const Mode& mode, const std::optional<std::string>& wanted) {
  std::vector<std::string> declared;
  for (const OutputRule& rule : mode.check.outputs) declared.push_back(rule.label());
  const std::string name = wanted.value_or(declared.size() == 1 ? declared.front() : kStdout);
  if ((!wanted && is_glob(name)) ||
      std::ranges::none_of(mode.check.outputs,
                           [&](const OutputRule& rule) { return rule.declares(name); })) {
    fail("--output must name one of the mode's outputs: {}", join(declared, ", "));
  }
  // "./stdout" is a file of that name, and must not turn into the stream.
  const bool is_named_like_stream =
      name == std::string("./") + kStdout || name == std::string("./") + kStderr;
  return is_named_like_stream ? name : fs::path(name).lexically_normal().string();
}

// LLVM's test-suite keeps only an MD5 of a long output.
void refuse_hash(std::string_view text, const std::string& file) {
  if (Pattern(R"(^\s*([[:xdigit:]]{32}|[[:xdigit:]]{40}|[[:xdigit:]]{64})(\s+\S+)?\s*$)")
          .matches(text) &&
      split_lines(trim(text)).size() == 1) {
    fail(
        "{} holds only a hash of an output, which cannot be normalized or compared; if it is the "
        "MD5 in a .reference_output, name the file in the rule's 'golden'; or run the benchmark, "
        "and then: assay baseline accept",
        file);
  }
}

std::string output_in_llvm_golden(const std::string& file, const Mode& mode) {
  LlvmGolden golden = read_llvm_golden(file);
  refuse_hash(golden.md5, file);
  const std::vector<ExpectedExit>& exits = mode.check.expect.exits;
  if (std::ranges::count(exits, golden.status, &ExpectedExit::status) == 0) {
    fail(
        "{} records 'exit {}', but the rule expects {}; if that is right, add: expect: {{exit: "
        "{}}}",
        file, golden.status, exits.front().status,
        is_signal_status(golden.status) ? signal_name(golden.status - kSignalStatus)
                                        : std::to_string(golden.status));
  }
  return std::move(golden.output);
}

// Checks the user's file and copies it to `copy`. The original may be a pipe, or lie inside the
// baseline that it replaces.
OutputFile copy_golden_file(const ImportRequest& request, const Mode& mode, const fs::path& copy) {
  constexpr uint64_t kLongestHashFile = 1000;
  const std::string name = output_to_import(mode, request.output);
  const bool is_llvm = is_llvm_golden(request.file);
  if (mode.has_golden(name)) fail("the rule's 'golden' is the baseline of {} already", name);
  if (is_llvm) {
    write_file(copy, output_in_llvm_golden(request.file, mode));
  } else {
    FileSource source(request.file);
    write_file(copy, source);
    const bool may_be_hash =
        fs::file_size(copy) < kLongestHashFile && mode.check.expect.min_numbers != 0;
    if (may_be_hash) refuse_hash(decode_document(read_file(copy, kLongestHashFile)), request.file);
  }
  // An LLVM file with only its "exit" line belongs to a test that checks itself, so it may be
  // empty.
  if (fs::is_empty(copy) && !is_llvm && mode.check.outputs.size() == 1 &&
      mode.check.expect.min_numbers != 0) {
    fail(
        "{} holds no output, so no run that shows a result could agree with it; if the program "
        "checks itself, add: expect: {{min_numbers: 0}}",
        request.file);
  }
  return {name, copy, fs::file_size(copy)};
}

}  // namespace

Decision import_baseline(const Project& project, const ImportRequest& request) {
  Decision decision = start_decision(project, Action::kImport, request.reason);
  const Rules rules = load_rules(project);
  const std::vector<Benchmark> chosen = select_benchmarks(rules.benchmarks, {request.benchmark});
  if (chosen.size() != 1)
    fail("'{}' names {} benchmarks, and a golden file belongs to one", request.benchmark,
         chosen.size());
  const Mode& mode = mode_to_import(chosen.front(), request.mode);
  const BaselineKey key = {
      rules.suite.variant(request.reference.value_or(rules.suite.reference)).baselines,
      chosen.front().name, mode.name};
  make_state_folder(project);
  const TemporaryFolder scratch(project.state);
  const OutputFile golden = copy_golden_file(request, mode, scratch.path() / "golden");

  const Baselines baselines(project.root);
  Disk disk;
  BaselineWriter writer(baselines, disk);
  const SavedBaseline saved = baselines.load(key);
  if (saved.state == SavedBaseline::State::kNewer) throw Error(saved.problem);
  const std::vector<BaselineKey> existing = baselines.keys();
  if (const BaselineKey* other = overlapping_baseline(key, existing)) {
    fail("it would share a folder with baselines/{}; see: assay baseline verify", other->path());
  }
  Outputs outputs = saved.outputs;
  std::erase_if(outputs.files, [&](const OutputFile& file) { return file.name == golden.name; });
  outputs.files.push_back(golden);

  BaselineChange change = {
      .key = key, .previous = saved.problem.empty() ? "none" : "damaged: " + saved.problem};
  change.first =
      fmt::format("{} is from {}", golden.name, fs::path(request.file).filename().string());
  if (saved.state == SavedBaseline::State::kWhole) {
    change.previous = "replaced";
    change.figures = describe_figures(
        compare_outputs(saved.outputs, outputs, mode.check, mode.check.baseline, core_count()));
  }
  decision.changes = {change};
  writer.commit(decision, {{key, {}, outputs}});
  return decision;
}

}  // namespace assay
