#include "rules/output_yaml.h"

#include <algorithm>

#include "rules/rule_values.h"

namespace assay {
namespace {

// For `from-gpu`, the key `format` gives the type of the elements in every copy.
OutputRule read_from_gpu(const YamlField& field) {
  OutputRule output = {.file = kFromGpu, .format = Format::kGpuCopies, .where = field.where()};
  if (!field.is_map()) return output;
  for (const char* key : {"dtype", "through", "as"}) {
    if (const auto other = field.find(key))
      other->complain(fmt::format("'{}' takes only a 'format', and no '{}'", kFromGpu, key));
  }
  const auto format = field.find("format");
  if (!format || format->text() == name_of(Format::kBytes)) return output;
  output.dtype = from_name<RecordType>(name_of(format->choice<Format>()));
  if (!output.dtype)
    format->complain("the 'format' of 'from-gpu' is bytes, float32, float64, int32 or int64");
  return output;
}

OutputRule read_output(const YamlField& field) {
  OutputRule output = {.where = field.where()};
  if (field.is_map()) field.allow_keys(kOutputKeys);
  if (const auto file = field.is_map() ? field.require("file") : field) output.file = file->text();
  if (output.file == kFromGpu) return read_from_gpu(field);
  if (!field.is_map()) return output;
  if (const auto format = field.find("format")) output.format = format->choice<Format>();
  if (const auto dtype = field.find("dtype")) {
    output.dtype = dtype->choice<RecordType>();
    if (!has_records(output.format))
      dtype->complain("'dtype' goes only with 'format: fortran' or 'gpu-copies'");
  }
  if (const auto through = field.find("through")) output.through = read_command(*through);
  if (const auto as = field.find("as")) {
    output.as = read_inner_path(*as);
    if (is_stream(output.file) || is_captured(output.as)) {
      as->complain(
          "'as' renames a file; stdout, stderr and from-gpu keep their names to themselves");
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
