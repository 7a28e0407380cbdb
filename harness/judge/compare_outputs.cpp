#include "judge/compare_outputs.h"

#include <algorithm>
#include <map>
#include <set>

#include "compare/compare.h"
#include "compare/host.h"
#include "compare/input.h"
#include "judge/field_host.h"
#include "judge/measure_rounding.h"
#include "store/outputs.h"

namespace assay {
namespace {

class CompressedOutput : public ReopenableSource {
 public:
  explicit CompressedOutput(const OutputFile& file) : file_(file), source_(open_output(file)) {}

  size_t read(std::span<char> into) override { return source_->read(into); }
  std::unique_ptr<ByteSource> reopen() const override {
    return std::make_unique<CompressedOutput>(file_);
  }

 private:
  const OutputFile& file_;
  std::unique_ptr<ByteSource> source_;
};

std::unique_ptr<ByteSource> open_to_compare(const OutputFile& file) {
  return file.compressed ? std::make_unique<CompressedOutput>(file) : open_output(file);
}

std::vector<Findings> findings_in(const Outputs& expected, const Outputs& actual,
                                  const CheckSpec& spec, const Policy& policy, size_t threads,
                                  RoundingMeasure* measure) {
  std::vector<PrivatePath> paths = expected.paths;
  std::ranges::copy_if(actual.paths, std::back_inserter(paths),
                       [&](auto& path) { return std::ranges::count(expected.paths, path) == 0; });
  std::map<std::string, const OutputFile*> unpaired;
  for (const OutputFile& file : actual.files) unpaired[file.name] = &file;

  const Tuning tuning = {.threads = threads, .count_all_tokens = expected.files.size() > 1};
  std::vector<Findings> findings;
  for (const OutputFile& file : expected.files) {
    const auto partner = unpaired.extract(file.name);
    if (!partner) {
      findings.push_back(only_on_one_side(file.name, true));
      continue;
    }
    try {
      findings.push_back(compare_output(file.name, *open_to_compare(file),
                                        *open_to_compare(*partner.mapped()),
                                        reading_of(file.name, spec, paths), policy, tuning,
                                        measure ? measure->bounds_of(file.name) : nullptr));
    } catch (const UnsupportedField& field) {
      fail("cannot compare '{}': {}", file.name, field.what());
    } catch (const BadOutput& bad) {
      findings.push_back({.output = file.name});
      findings.back().reject(Difference::kStructure, {}, bad.what());
    }
  }
  for (const auto& [name, file] : unpaired) findings.push_back(only_on_one_side(name, false));
  return findings;
}

}  // namespace

Outputs only_output(Outputs outputs, const std::string& name) {
  std::erase_if(outputs.files, [&](const OutputFile& file) { return file.name != name; });
  return outputs;
}

Findings only_on_one_side(const std::string& output, bool is_expected) {
  Findings findings = {.output = output};
  findings.reject(Difference::kStructure, {},
                  fmt::format("the output '{}' is {}", output, is_expected ? "missing" : "new"));
  return findings;
}

Reading reading_of(const std::string& output, const CheckSpec& spec,
                   std::vector<PrivatePath> paths) {
  Reading reading = {.format = spec.format_of(output),
                     .steps = spec.steps_for(output),
                     .paths = std::move(paths),
                     .names = {output},
                     .host = &field_host()};
  for (const OutputRule& rule : spec.outputs) {
    if (!rule.declares(output)) continue;
    reading.names.push_back(rule.file);
    if (has_records(rule.format)) reading.dtype = rule.dtype;
  }
  return reading;
}

Format format_of(const OutputFile& file, const Reading& reading) {
  return Input(*open_output(file), reading).format();
}

Outputs declared_outputs(const Outputs& outputs, const CheckSpec& spec) {
  Outputs declared = {.paths = outputs.paths};
  std::set<std::string> taken;
  for (const OutputRule& rule : spec.outputs) {
    for (const OutputFile& file : outputs.files) {
      if (rule.declares(file.name) && taken.insert(file.name).second)
        declared.files.push_back(file);
    }
  }
  return declared;
}

Comparison compare_outputs(const Outputs& expected, const Outputs& actual, const CheckSpec& spec,
                           const Policy& policy, size_t threads, const RoundingRuns* rounding,
                           const Outputs* reference) {
  Comparison comparison =
      conclude(findings_in(expected, actual, spec, policy, threads, nullptr), policy);
  if (!comparison.rounding || comparison.numbers.failing == 0) return comparison;
  RoundingMeasure measure(rounding, reference ? *reference : expected, expected, spec, policy,
                          threads);
  if (!measure.why_not().empty()) {
    note_unmeasured(comparison, measure.why_not());
    return comparison;
  }
  comparison = conclude(findings_in(expected, actual, spec, policy, threads, &measure), policy);
  comparison.rounding = measure.figures();
  if (!comparison.agree && comparison.first && !measure.bounds_of(comparison.first->output))
    note_unmeasured(comparison, measure.why_not(comparison.first->output));
  return comparison;
}

}  // namespace assay
