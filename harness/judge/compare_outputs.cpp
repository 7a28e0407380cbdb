#include "judge/compare_outputs.h"

#include <algorithm>
#include <map>
#include <set>

#include "compare/compare.h"
#include "store/outputs.h"

namespace assay {
namespace {

Findings only_on_one_side(const OutputFile& file, bool is_expected) {
  Findings findings = {.output = file.name};
  findings.reject(Difference::kStructure, {},
                  fmt::format("the output '{}' is {}", file.name, is_expected ? "missing" : "new"));
  return findings;
}

}  // namespace

Reading reading_of(const std::string& output, const CheckSpec& spec,
                   std::vector<PrivatePath> paths) {
  return {spec.format_of(output), spec.steps_for(output), std::move(paths)};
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
                           const Policy& policy, size_t threads) {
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
      findings.push_back(only_on_one_side(file, true));
      continue;
    }
    try {
      findings.push_back(compare_output(file.name, *open_output(file),
                                        *open_output(*partner.mapped()),
                                        reading_of(file.name, spec, paths), policy, tuning));
    } catch (const BadOutput& bad) {
      findings.push_back({.output = file.name});
      findings.back().reject(Difference::kStructure, {}, bad.what());
    }
  }
  for (const auto& [name, file] : unpaired) findings.push_back(only_on_one_side(*file, false));
  return conclude(findings, policy);
}

}  // namespace assay
