#include "rules/output_yaml.h"

#include <algorithm>

#include "rules/rule_values.h"

namespace assay {
namespace {

OutputRule read_output(const YamlField& field) {
  OutputRule output = {.where = field.where()};
  if (!field.is_map()) {
    output.file = field.text();
    return output;
  }
  field.allow_keys(kOutputKeys);
  if (const auto file = field.require("file")) output.file = file->text();
  if (const auto format = field.find("format")) output.format = format->choice<Format>();
  if (const auto dtype = field.find("dtype")) {
    output.dtype = dtype->choice<RecordType>();
    if (output.format != Format::kFortran)
      dtype->complain("'dtype' goes only with 'format: fortran'");
  }
  if (const auto through = field.find("through")) output.through = read_command(*through);
  if (const auto as = field.find("as")) {
    output.as = read_inner_path(*as);
    if (is_stream(output.file) || is_stream(output.as)) {
      as->complain("'as' renames a file; stdout and stderr keep their names to themselves");
    }
  }
  return output;
}

}  // namespace

std::vector<OutputRule> read_outputs(const YamlField& field) {
  std::vector<OutputRule> outputs;
  for (const YamlField& item : field.items()) {
    OutputRule output = read_output(item);
    if (std::ranges::count(outputs, output.label(), &OutputRule::label) > 0)
      item.complain("two outputs would go by this name");
    outputs.push_back(std::move(output));
  }
  if (outputs.empty())
    field.complain("'outputs' is empty, so nothing would be compared; the default is [stdout]");
  return outputs;
}

void require_record_types(const Mode& mode, Mistakes& mistakes) {
  const auto tolerates = [](const Policy& policy) { return is_tolerant(policy.kind); };
  if (!tolerates(mode.check.current) && !tolerates(mode.check.baseline) &&
      std::ranges::none_of(mode.policies, tolerates))
    return;
  for (const OutputRule& output : mode.check.outputs) {
    if (output.format != Format::kFortran || output.dtype) continue;
    mistakes.add(output.where,
                 "Fortran records do not say what they hold, so a tolerance needs their type; add "
                 "one such as 'dtype: float64'");
  }
}

}  // namespace assay
