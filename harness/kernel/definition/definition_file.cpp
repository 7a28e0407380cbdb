#include "kernel/definition/definition_file.h"

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "base/yaml_field.h"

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

Parameter read_parameter(const YamlField& field, const std::vector<Axis>& axes) {
  Parameter parameter = {read_name(field, field.key())};
  if (const auto dtype = field.require("dtype")) parameter.dtype = dtype->choice<Dtype>();
  if (const auto shape = field.require("shape")) {
    parameter.scalar = shape->is_null();
    parameter.shape = read_shape(*shape, axes);
  }
  if (const auto range = field.find("range")) parameter.range = read_range(*range, parameter.dtype);
  if (const auto fixed = field.find("fixed")) parameter.fixed = fixed->flag();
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

TensorTolerance read_tolerance(const YamlField& field) {
  field.allow_keys({"abs", "rel"});
  TensorTolerance tolerance;
  if (const auto abs = field.find("abs")) tolerance.abs = abs->number();
  if (const auto rel = field.find("rel")) tolerance.rel = rel->number();
  return tolerance;
}

}  // namespace

std::optional<Definition> parse_definition(std::string_view bytes, const std::string& file,
                                           Mistakes& mistakes) {
  const size_t known_mistakes = mistakes.count();
  const bool is_json = file.ends_with(".json") && bytes.size() <= kMostDefinitionBytes;
  const auto root = YamlField::parse(is_json ? json_as_yaml(bytes) : std::string(bytes), file,
                                     mistakes, {.bytes = kMostDefinitionBytes});
  if (!root) return std::nullopt;
  // `reference` and `constraints` are Python, for FlashInfer-Bench.
  root->allow_keys({"name", "axes", "inputs", "outputs", "tolerance", "op_type", "description",
                    "tags", "constraints", "reference"});
  Definition definition;
  if (const auto name = root->require("name")) definition.name = read_name(*name, name->any_text());
  if (const auto axes = root->find("axes")) {
    for (const YamlField& axis : axes->entries()) definition.axes.push_back(read_axis(axis));
  }
  if (const auto inputs = root->require("inputs")) {
    definition.inputs = read_parameters(*inputs, definition.axes,
                                        {"shape", "dtype", "description", "range", "fixed"});
  }
  if (const auto outputs = root->require("outputs")) {
    definition.outputs =
        read_parameters(*outputs, definition.axes, {"shape", "dtype", "description"});
    if (outputs->entries().empty()) outputs->complain("with no outputs, nothing could be compared");
  }
  if (const auto tolerance = root->find("tolerance")) {
    definition.tolerance = read_tolerance(*tolerance);
  }
  return mistakes.count() == known_mistakes ? std::optional(definition) : std::nullopt;
}

}  // namespace assay::kernel
