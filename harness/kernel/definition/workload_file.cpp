#include "kernel/definition/workload_file.h"

#include <cmath>
#include <map>

#include "base/encoding.h"
#include "base/text.h"
#include "kernel/definition/expression.h"
#include "kernel/definition/strict_json.h"

namespace assay::kernel {
namespace {

using Lengths = std::map<std::string, int64_t>;

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& things) {
  std::vector<std::string> found;
  found.reserve(things.size());
  for (const Named& thing : things) found.push_back(thing.name);
  return found;
}

Lengths read_lengths(const nlohmann::json& axes, const Definition& definition) {
  allow_members(axes, names_in(definition.axes), "'axes'");
  Lengths lengths;
  for (const Axis& axis : definition.axes) {
    if (axis.value && !axes.contains(axis.name)) continue;
    const int64_t length = whole_number(member_of(axes, axis.name, "'axes'"), kLongestAxis,
                                        "the axis '" + axis.name + "'");
    if (!axis.value) lengths[axis.name] = length;
    if (axis.value && length != *axis.value) {
      fail("the axis '{}' is always {}, not {}", axis.name, *axis.value, length);
    }
  }
  return lengths;
}

Tensor sized_tensor(const Parameter& parameter, const Lengths& lengths) {
  Tensor tensor = {parameter.name, parameter.dtype, {}, parameter.may_be_left_out};
  for (const Axis& axis : parameter.shape) {
    tensor.shape.push_back(axis.value ? *axis.value : lengths.at(axis.name));
  }
  if (!bytes_within(tensor.shape, size_of(tensor.dtype), kMostWorkloadBytes)) {
    fail("'{}' of shape {} is past the limit of {} for a workload", tensor.name,
         shape_text(tensor.shape), format_bytes(kMostWorkloadBytes));
  }
  return tensor;
}

// The value as an element of the tensor's type. Throws an Error if that type cannot hold it.
uint64_t scalar_bits(const nlohmann::json& value, const Tensor& tensor) {
  const Dtype dtype = tensor.dtype;
  if (is_complex(dtype))
    fail("'{}' is complex, so its value must be random or come from a file", tensor.name);
  // These go past what a double holds exactly.
  if (value.is_number_unsigned() && dtype == Dtype::kUint64) return value.get<uint64_t>();
  if (value.is_number_integer() && dtype == Dtype::kInt64 &&
      value.is_number_unsigned() == (value.get<int64_t>() >= 0)) {
    return value.get<uint64_t>();
  }
  double number = NAN;
  if (value.is_number()) number = value.get<double>();
  if (value.is_boolean() && dtype == Dtype::kBool) number = value.get<bool>();
  const Range range = range_of(dtype);
  const bool exact = number == std::floor(number) && std::abs(number) <= 0x1p53;
  if (!(number >= range.least && number <= range.most && (is_float(dtype) || exact))) {
    fail("'{}' is of type {}, which cannot hold {}", tensor.name, name_of(dtype),
         quote_json(value));
  }
  uint64_t bits = 0;
  store_element(dtype, number, reinterpret_cast<char*>(&bits));
  return bits;
}

Origin read_origin(const nlohmann::json& source, const std::string& subject) {
  // The schema lets `type` be left out, since the other keys tell.
  if (!source.contains("type")) {
    if (source.contains("value")) return Origin::kScalar;
    return source.contains("path") ? Origin::kSafetensors : Origin::kRandom;
  }
  const std::string type = text_member_of(source, "type", subject);
  if (const auto origin = from_name<Origin>(type); origin && origin != Origin::kDrawn)
    return *origin;
  fail("the type of {} must be random, scalar or safetensors, not '{}'{}", subject, one_line(type),
       did_you_mean(type, {"random", "scalar", "safetensors"}));
}

WorkloadInput read_input(const nlohmann::json& source, const Parameter& parameter,
                         const Lengths& lengths) {
  const std::string subject = "the input '" + parameter.name + "'";
  WorkloadInput input = {.tensor = sized_tensor(parameter, lengths),
                         .on_host = parameter.scalar,
                         .origin = read_origin(source, subject),
                         .range = parameter.range,
                         .fixed = parameter.fixed,
                         .scales = parameter.scales,
                         .mutated = parameter.mutated};
  if (input.origin == Origin::kRandom) {
    allow_members(source, {"type"}, subject);
  } else if (input.origin == Origin::kScalar) {
    allow_members(source, {"type", "value"}, subject);
    if (!parameter.shape.empty()) {
      fail("{} has the shape {}, so it cannot be a scalar", subject,
           shape_text(input.tensor.shape));
    }
    input.bits = scalar_bits(member_of(source, "value", subject), input.tensor);
  } else {
    allow_members(source, {"type", "path", "tensor_key"}, subject);
    input.path = text_member_of(source, "path", subject);
    input.key = text_member_of(source, "tensor_key", subject);
  }
  return input;
}

double count_flops(const Definition& definition, const Lengths& lengths) {
  std::map<std::string, double> values;
  for (const Axis& axis : definition.axes) {
    values[axis.name] = static_cast<double>(axis.value ? *axis.value : lengths.at(axis.name));
  }
  const double flops = evaluate_expression(definition.flops, values);
  if (!(flops >= 0 && flops < 1e30)) fail("the definition's 'flops' comes to {} here", flops);
  return flops;
}

Workload read_workload(std::string_view line, const Definition& definition) {
  constexpr size_t kLongestLine = 100'000;
  if (line.size() > kLongestLine) fail("a line may hold at most {}", format_bytes(kLongestLine));
  const nlohmann::json trace = parse_strict_json(line);
  allow_members(trace, {"definition", "workload", "solution", "evaluation"}, "the line");
  const std::string name = text_member_of(trace, "definition", "the line");
  if (name != definition.name) {
    fail("this workload is for '{}', but the definition's name is '{}'", one_line(name),
         definition.name);
  }
  const nlohmann::json& given = member_of(trace, "workload", "the line");
  allow_members(given, {"uuid", "axes", "inputs"}, "'workload'");
  Workload workload = {.uuid = text_member_of(given, "uuid", "'workload'"), .json = given.dump()};

  const Lengths lengths = read_lengths(member_of(given, "axes", "'workload'"), definition);
  for (const Axis& axis : definition.axes) {
    if (axis.value) continue;
    workload.axes +=
        fmt::format("{}{}={}", workload.axes.empty() ? "" : " ", axis.name, lengths.at(axis.name));
  }
  const nlohmann::json& inputs = member_of(given, "inputs", "'workload'");
  allow_members(inputs, names_in(definition.inputs), "'inputs'");
  for (const Parameter& input : definition.inputs) {
    workload.inputs.push_back(
        read_input(inputs.value(input.name, nlohmann::json::object()), input, lengths));
  }
  for (const Parameter& output : definition.outputs) {
    workload.outputs.push_back(sized_tensor(output, lengths));
  }
  if (workload.bytes() > kMostWorkloadBytes) {
    fail("its tensors take {}, which is past the limit of {} for a workload",
         format_bytes(workload.bytes()), format_bytes(kMostWorkloadBytes));
  }
  if (!definition.flops.empty()) workload.flops = count_flops(definition, lengths);
  return workload;
}

}  // namespace

std::vector<Workload> parse_workloads(std::string_view bytes, const std::string& file,
                                      const Definition& definition, Mistakes& mistakes) {
  constexpr size_t kMostBadLines = 20;
  if (bytes.size() > kMostSuiteBytes) {
    mistakes.add({file}, "a suite may hold at most " + format_bytes(kMostSuiteBytes));
    return {};
  }
  const std::string text = decode_document(bytes);
  std::vector<Workload> workloads;
  std::map<std::string, int> lines_by_uuid;
  size_t bad_lines = 0;
  Location where = {file, 0};
  for (const std::string_view line : split_lines(text)) {
    ++where.line;
    if (trim(line).empty()) continue;
    try {
      Workload workload = read_workload(line, definition);
      workload.where = where;
      const auto [first, is_new] = lines_by_uuid.emplace(workload.uuid, where.line);
      if (!is_new) fail("line {} has the uuid '{}' too", first->second, one_line(workload.uuid));
      workloads.push_back(std::move(workload));
    } catch (const Error& error) {
      mistakes.add(where, error.what());
      if (++bad_lines == kMostBadLines) break;
    }
  }
  if (workloads.empty() && bad_lines == 0) mistakes.add({file}, "the suite has no workloads");
  return workloads;
}

}  // namespace assay::kernel
