#include "kernel/definition/definition_file.h"

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "base/yaml_field.h"
#include "kernel/definition/expression.h"
#include "kernel/definition/flashinfer_rules.h"

namespace assay::kernel {
namespace {

// JSON is read as YAML, for the line numbers. yaml-cpp refuses two things that JSON allows: tabs
// as indentation, and escaped surrogates, which Python writes for an emoji in a description.
std::string json_as_yaml(std::string_view bytes) {
  std::string text = replace_all(decode_document(bytes), "\t", " ");
  for (size_t at = 0; (at = text.find('\\', at)) != std::string::npos; at += 2) {
    const std::string escape = lower_case(text.substr(at, 6));
    if (escape.size() == 6 && escape.starts_with("\\ud") && escape[3] >= '8') {
      text.replace(at, 6, "\\ufffd");
    }
  }
  return text;
}

std::string read_name(const YamlField& field, const std::string& name) {
  constexpr size_t kLongestName = 200;
  if (name.empty() || name != one_line(name, kLongestName)) {
    field.complain(fmt::format("'{}' is no name: it must be printable, and 1 to {} bytes long",
                               one_line(name, 40), kLongestName));
  }
  return name;
}

Axis read_axis(const YamlField& field) {
  field.allow_keys({"type", "value", "description", "parent"});
  Axis axis = {read_name(field, field.key())};
  const auto type = field.require("type");
  if (type && type->index_in({"var", "const"}) == 1) {
    const auto value = field.require("value");
    axis.value = value ? value->integer(0, kLongestAxis) : 0;
  } else if (const auto value = field.find("value"); value && type) {
    value->complain("only a const axis has a value; a var axis gets one from each workload");
  }
  return axis;
}

std::vector<Axis> read_shape(const YamlField& field, const std::vector<Axis>& axes) {
  std::vector<Axis> shape;
  if (field.items().size() > kMostDimensions) {
    field.complain(fmt::format("a shape may have at most {} dimensions", kMostDimensions));
    return shape;
  }
  for (const YamlField& item : field.items()) {
    const std::string name = item.text();
    if (const auto axis = std::ranges::find(axes, name, &Axis::name); axis != axes.end()) {
      shape.push_back(*axis);
    } else if (parse_number(name)) {
      shape.push_back({name, item.integer(0, kLongestAxis)});
    } else if (!name.empty()) {
      std::vector<std::string> known;
      known.reserve(axes.size());
      for (const Axis& other : axes) known.push_back(other.name);
      item.complain(
          fmt::format("'{}' is not among the axes{}", one_line(name), did_you_mean(name, known)));
    }
  }
  return shape;
}

std::optional<Range> read_range(const YamlField& field, Dtype dtype) {
  const Range whole = range_of(dtype);
  const std::vector<YamlField> items = field.items();
  std::vector<double> ends;
  for (const YamlField& item : items) {
    const auto end = parse_number(item.any_text());
    if (end && *end >= whole.least && *end <= whole.most &&
        (is_float(dtype) || *end == std::floor(*end))) {
      ends.push_back(*end);
    }
  }
  if (items.size() == 2 && ends.size() == 2 && ends[0] < ends[1]) return Range{ends[0], ends[1]};
  field.complain(fmt::format("'range' must be [least, most]: two {} values, the smaller first",
                             name_of(dtype)));
  return std::nullopt;
}

std::vector<double> read_scales(const YamlField& field, Dtype dtype) {
  constexpr size_t kMostScales = 8;
  if (!is_float(dtype)) field.complain("only floats can have 'scales'; integers take a 'range'");
  if (field.items().size() > kMostScales) {
    field.complain(fmt::format("an input may have at most {} scales", kMostScales));
  }
  std::vector<double> scales;
  for (const YamlField& item : field.items()) {
    const auto scale = parse_number(item.any_text());
    if (!scale || *scale == 0) item.complain("each of 'scales' must be a number other than 0");
    scales.push_back(scale.value_or(1));
  }
  return scales;
}

Parameter read_parameter(const YamlField& field, const std::vector<Axis>& axes) {
  Parameter parameter = {read_name(field, field.key())};
  if (const auto dtype = field.require("dtype")) parameter.dtype = dtype->choice<Dtype>();
  if (const auto shape = field.require("shape")) {
    parameter.scalar = shape->is_null();
    parameter.shape = read_shape(*shape, axes);
  }
  if (const auto range = field.find("range")) parameter.range = read_range(*range, parameter.dtype);
  if (const auto fixed = field.find("fixed")) parameter.fixed = fixed->flag();
  if (const auto scales = field.find("scales")) {
    parameter.scales = read_scales(*scales, parameter.dtype);
  }
  if (const auto mutated = field.find("mutated")) {
    parameter.mutated = mutated->flag();
    if (parameter.mutated && parameter.scalar)
      mutated->complain("a scalar cannot be written to; give it the shape []");
  }
  // `optional` is checked and then ignored, as in FlashInfer-Bench: a workload may leave any input
  // out, which is then random.
  if (const auto optional = field.find("optional")) optional->flag();
  return parameter;
}

std::vector<Parameter> read_parameters(const YamlField& field, const std::vector<Axis>& axes,
                                       const std::vector<std::string>& keys) {
  std::vector<Parameter> parameters;
  if (field.entries().size() > kMostTensors) {
    field.complain(fmt::format("a kernel may have at most {} {}", kMostTensors, field.key()));
    return parameters;
  }
  for (const YamlField& entry : field.entries()) {
    entry.allow_keys(keys);
    parameters.push_back(read_parameter(entry, axes));
  }
  return parameters;
}

double read_matched(const YamlField& field) {
  std::string text = field.any_text();
  const bool is_percent = text.ends_with('%');
  if (is_percent) text.pop_back();
  const double share = parse_number(trim(text)).value_or(0) / (is_percent ? 100 : 1);
  if (share <= 0 || share > 1) field.complain("'matched' must be a share above 0, such as 95%");
  return share;
}

void read_tolerance(const YamlField& field, TensorTolerance& tolerance) {
  field.allow_keys({"abs", "rel", "matched"});
  if (const auto abs = field.find("abs")) tolerance.abs = abs->number();
  if (const auto rel = field.find("rel")) tolerance.rel = rel->number();
  if (const auto matched = field.find("matched")) tolerance.matched = read_matched(*matched);
}

std::vector<std::string> read_flags(const std::optional<YamlField>& field) {
  std::vector<std::string> words;
  for (const std::string& text : field ? field->texts() : std::vector<std::string>()) {
    for (const std::string_view word : split(text, ' ')) {
      if (!word.empty()) words.emplace_back(word);
    }
  }
  return words;
}

KernelBuild read_build(const YamlField& field) {
  field.allow_keys({"libs", "include", "flags", "arch"});
  KernelBuild build;
  if (const auto libs = field.find("libs")) build.libs = libs->texts();
  if (const auto include = field.find("include")) build.include = include->texts();
  if (const auto flags = field.find("flags"); flags && flags->is_map()) {
    flags->allow_keys({"cpp", "cuda"});
    build.cpp_flags = read_flags(flags->find("cpp"));
    build.cuda_flags = read_flags(flags->find("cuda"));
  } else {
    build.cpp_flags = build.cuda_flags = read_flags(flags);
  }
  if (const auto arch = field.find("arch")) {
    build.arch = arch->any_text();
    const size_t end = std::min(build.arch.find_first_not_of("0123456789", 3), build.arch.size());
    const bool plain =
        end == build.arch.size() || (end + 1 == build.arch.size() && is_letter(build.arch[end]));
    if (!build.arch.starts_with("sm_") || end < 5 || end > 6 || !plain) {
      arch->complain("'arch' must name a GPU's architecture, such as sm_90 or sm_90a");
    }
  }
  return build;
}

std::string read_flops(const YamlField& field, const std::vector<Axis>& axes) {
  std::map<std::string, double> any_lengths;
  for (const Axis& axis : axes) any_lengths[axis.name] = 1;
  try {
    evaluate_expression(field.any_text(), any_lengths);
  } catch (const Error& error) {
    field.complain(fmt::format("'flops': {}", error.what()));
  }
  return field.any_text();
}

}  // namespace

std::optional<Definition> parse_definition(std::string_view bytes, const std::string& file,
                                           Mistakes& mistakes) {
  const size_t known_mistakes = mistakes.count();
  const bool is_json = file.ends_with(".json") && bytes.size() <= kMostDefinitionBytes;
  const auto root = YamlField::parse(is_json ? json_as_yaml(bytes) : std::string(bytes), file,
                                     mistakes, {.bytes = kMostDefinitionBytes});
  if (!root) return std::nullopt;
  // `constraints` are notes for a reader: FlashInfer-Bench does not evaluate them either.
  root->allow_keys({"name", "axes", "inputs", "outputs", "tolerance", "op_type", "description",
                    "tags", "constraints", "reference", "build", "flops"});
  Definition definition;
  if (const auto name = root->require("name")) definition.name = read_name(*name, name->any_text());
  if (const auto axes = root->find("axes")) {
    for (const YamlField& axis : axes->entries()) definition.axes.push_back(read_axis(axis));
  }
  if (const auto inputs = root->require("inputs")) {
    definition.inputs = read_parameters(
        *inputs, definition.axes,
        {"shape", "dtype", "description", "range", "fixed", "scales", "mutated", "optional"});
  }
  if (const auto outputs = root->require("outputs")) {
    definition.outputs =
        read_parameters(*outputs, definition.axes, {"shape", "dtype", "description", "optional"});
    if (outputs->entries().empty() && std::ranges::none_of(definition.inputs, &Parameter::mutated))
      outputs->complain("with no outputs and no 'mutated' input, nothing could be compared");
  }
  if (const auto tolerance = root->find("tolerance"))
    read_tolerance(*tolerance, definition.tolerance.emplace());
  if (const auto build = root->find("build")) definition.build = read_build(*build);
  if (const auto flops = root->find("flops"))
    definition.flops = read_flops(*flops, definition.axes);
  if (const auto reference = root->find("reference"); reference && !reference->is_null()) {
    definition.reference = reference->any_text();
  }
  if (const auto type = root->find("op_type"); type && !type->is_null()) {
    definition.op_type = type->any_text();
  }
  apply_flashinfer_rules(definition);
  return mistakes.count() == known_mistakes ? std::optional(definition) : std::nullopt;
}

}  // namespace assay::kernel
