#include "os/files.h"

#include <gmock/gmock.h>

#include <bit>

#include "base/text.h"
#include "kernel/definition/definition_file.h"
#include "kernel/definition/safetensors.h"
#include "kernel/definition/source_file.h"
#include "kernel/definition/workload_file.h"
#include "kernel/judge/job_file.h"

namespace assay::kernel {
namespace {

using ::testing::HasSubstr;

struct Edit {
  std::string from;
  std::string to;
  std::string message;
};

template <class Action>
std::string kernel_error(const Action& action) {
  try {
    Mistakes mistakes;
    action(mistakes);
    mistakes.throw_if_any();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

const std::string kScaleDefinition = R"(name: scale
axes: {n: {type: var}, w: {type: const, value: 4}}
inputs:
  x: {shape: [n, w], dtype: bfloat16}
  a: {shape: null, dtype: int8}
outputs:
  out: {shape: [n, n], dtype: float32}
tolerance: {abs: 1e-6}
)";

const std::string kScaleWorkload =
    R"({"definition": "scale", "workload": {"uuid": "w", "axes": {"n": 3}, )"
    R"("inputs": {"a": {"type": "scalar", "value": -2}, "x": {"type": "random"}}}})"
    "\n";

std::vector<Workload> scale_workloads(const std::string& bytes, Mistakes& mistakes) {
  return parse_workloads(bytes, "s.jsonl", *parse_definition(kScaleDefinition, "d.yaml", mistakes),
                         mistakes);
}

TEST(KernelDefinitionFile, LoadsFlashInferBenchJsonAsItIs) {
  Mistakes mistakes;
  const auto definition = parse_definition(
      "{\n\t\"name\": \"rmsnorm_h128\",\n\t"
      R"("op_type": "rmsnorm", "tags": ["status:verified"], "description": "\ud83d\ude80 \\ud83d",
      "axes": {"batch": {"type": "var", "description": null}, "h": {"type": "const", "value": 128}},
      "constraints": ["h == 128"], "reference": "import torch\n\ndef run(x, eps):\n\treturn x",
      "inputs": {"x": {"shape": ["batch", "h"], "dtype": "bfloat16"},
                 "eps": {"shape": null, "dtype": "float32"}},
      "outputs": {"y": {"shape": [], "dtype": "bool"}}})",
      "d.json", mistakes);
  mistakes.throw_if_any();
  EXPECT_EQ(definition->inputs[0].name, "x");
  EXPECT_EQ(definition->inputs[0].shape[1].value, 128);
  EXPECT_TRUE(definition->inputs[1].scalar);
  EXPECT_FALSE(definition->outputs[0].scalar);
  EXPECT_FALSE(definition->tolerance);
}

TEST(KernelDefinitionFile, NamesTheLineAndCauseOfAMistake) {
  const std::vector<Edit> edits = {
      {"bfloat16", "float8_e3m4", "not 'float8_e3m4'"},
      {"[n, w]", "[n, v]", "d.yaml:4: 'v' is not among the axes"},
      {"[n, w]", "[n, n, n, n, n, n, n, n, n]", "d.yaml:4: a shape may have at most 8"},
      {"int8", "int8, range: [0, 200]", "d.yaml:5: 'range' must be"},
      {", value: 4", "", "d.yaml:2: 'w' needs 'value'"},
      {"type: var", "type: var, value: 1", "d.yaml:2: only a const axis"},
      {"tolerance", "tolerence", "d.yaml:8: unknown key 'tolerence'; did you mean"},
      {"1e-6", "-1", "d.yaml:8: 'abs' must be a number"},
      {"  out: {shape: [n, n], dtype: float32}\n", "", "d.yaml:6: with no outputs"}};
  for (const Edit& edit : edits) {
    const std::string text = replace_all(kScaleDefinition, edit.from, edit.to);
    EXPECT_THAT(kernel_error([&](Mistakes& found) { parse_definition(text, "d.yaml", found); }),
                HasSubstr(edit.message));
  }
}

TEST(KernelWorkloadFile, GivesTheSameTensorsInEveryEncoding) {
  const std::string windows = "\r\n" + replace_all(kScaleWorkload, "\n", "\r\n");
  std::string utf16 = "\xff\xfe";
  for (const char c : windows) utf16 += {c, '\0'};
  for (const std::string& bytes : {kScaleWorkload, "\xef\xbb\xbf" + windows, utf16}) {
    Mistakes mistakes;
    const std::vector<Workload> workloads = scale_workloads(bytes, mistakes);
    ASSERT_EQ(workloads.size(), 1);
    EXPECT_EQ(workloads[0].label(), "w (n=3)");
    EXPECT_EQ(workloads[0].inputs[0].tensor.shape, (Shape{3, 4}));
    EXPECT_EQ(workloads[0].inputs[1].bits, 0xfe);
    EXPECT_EQ(workloads[0].bytes(), 24 + 1 + 36);
  }
}

TEST(KernelWorkloadFile, NamesTheLineAndCauseOfAMistake) {
  const std::vector<Edit> edits = {
      {"scale", "other", "this workload is for 'other'"},
      {R"("n": 3)", "", "'axes' needs 'n'"},
      {"3", "-3", "the axis 'n' must be a whole number"},
      {"3", "3.5", "the axis 'n' must be a whole number"},
      {"3", R"(3, "n": 4)", "the key 'n' is repeated"},
      {"3", R"(3, "w": 5)", "the axis 'w' is always 4"},
      {"3", "1000000000", "'out' of shape [1000000000, 1000000000] is past the limit"},
      {"-2", "128", "'a' is of type int8, which cannot hold 128"},
      {"-2", "1.5", "'a' is of type int8, which cannot hold 1.5"},
      {"-2", "1e999", "not valid JSON"},
      {R"("random")", R"("scalar", "value": 1)", "the input 'x' has the shape [3, 4]"},
      {"random", "randon", "the type of the input 'x' must be"},
      {R"("x")", R"("y")", "unknown key 'y' in 'inputs'"},
      {"3", std::string(1000, '['), "nested more than"},
      {"\n", std::string("\0x\n", 3), "not valid JSON"},
      {"\n", "\n", "line 1 has the uuid 'w' too"}};
  for (const Edit& edit : edits) {
    const std::string text = kScaleWorkload + replace_all(kScaleWorkload, edit.from, edit.to);
    EXPECT_THAT(kernel_error([&](Mistakes& found) { scale_workloads(text, found); }),
                HasSubstr("s.jsonl:2: " + edit.message));
  }
  EXPECT_EQ(kernel_error([](Mistakes& found) { scale_workloads("\n", found); }),
            "s.jsonl: the suite has no workloads");
}

SourceFile solution_with_spec(const std::string& more) {
  const TemporaryFolder folder;
  write_file(folder.path() / "s.json",
             R"({"name": "s", "definition": "scale", "sources": [{"path": "m.py", "content": ""}],)"
             R"( "spec": {"language": "python", "entry_point": "m.py::run", )" +
                 more + "}}");
  return read_source(folder.path() / "s.json", Language::kPython);
}

TEST(KernelSolutionFile, GivesItsHardwareDependenciesAndWayOfCalling) {
  const SourceFile source = solution_with_spec(
      R"("target_hardware": ["CPU"], "dependencies": ["NumPy", "torch"], "destination_passing_style": false)");
  ASSERT_TRUE(source.python) << source.unusable.value_or("");
  EXPECT_TRUE(source.python->cpu_only);
  EXPECT_EQ(source.python->dependencies, (std::vector<std::string>{"numpy", "torch"}));
  EXPECT_FALSE(source.python->fills_outputs);
  EXPECT_FALSE(solution_with_spec(R"("target_hardware": ["CPU", "H100"])").python.value().cpu_only);
}

TEST(KernelSolutionFile, IsUnusableIfAListHoldsAnythingButTexts) {
  EXPECT_THAT(solution_with_spec(R"("dependencies": ["torch", 2])").unusable.value_or(""),
              HasSubstr("'dependencies' must be a list of texts"));
}

const std::string kTwoTensors =
    R"({"__metadata__": {"by": "x"}, "t": {"dtype": "F32", "shape": [2], "data_offsets": [3, 11]},)"
    R"( "u": {"dtype": "F8_E8M0", "shape": [3], "data_offsets": [0, 3]}}  )";

uint64_t locate_in(const std::string& header, size_t data_bytes = 11) {
  const auto length = std::bit_cast<std::array<char, 8>>(uint64_t{header.size()});
  const std::string file = std::string(length.data(), 8) + header + std::string(data_bytes, 'x');
  return locate_tensor(parse_safetensors(file, file.size()), "t", {"x", Dtype::kFloat32, {2}});
}

TEST(KernelSafetensors, FindsATensorBesideOneOfATypeThatWeLack) {
  EXPECT_EQ(locate_in(kTwoTensors), 8 + kTwoTensors.size() + 3);
}

TEST(KernelSafetensors, RefusesWhatDoesNotAddUp) {
  const std::vector<Edit> edits = {{"[0, 3]", "[0, 2]", "leave a gap"},
                                   {"[0, 3]", "[0, 4]", "overlap"},
                                   {"[3, 11]", "[11, 3]", "must be [begin, end]"},
                                   {"[2]", "[4611686018427387906]", "do not fit F32"},
                                   {"[2]", "[1, 2]", "is float32 [1, 2], but the input 'x'"},
                                   {"F32", "I32", "is int32 [2], but"},
                                   {R"("t")", R"("s")", "no tensor 't', only [s, u]"},
                                   {R"("u")", R"("t")", "repeated"}};
  for (const Edit& edit : edits) {
    const std::string header = replace_all(kTwoTensors, edit.from, edit.to);
    EXPECT_THAT(kernel_error([&](Mistakes&) { locate_in(header); }), HasSubstr(edit.message));
  }
  EXPECT_THAT(kernel_error([](Mistakes&) { locate_in(kTwoTensors, 10); }), HasSubstr("end at"));
  EXPECT_THAT(kernel_error([](Mistakes&) { parse_safetensors(std::string(9, '\xff'), 9); }),
              HasSubstr("limit of 100 MB"));
}

TEST(KernelJobFile, OnlyLinesWithTheTokenAreMessages) {
  const Job job = {.token = "secret "};
  const Job forger = {.token = "guess "};
  const JudgeMessages messages = parse_messages(
      job, "srun: queued\n0: " + start_message(job) +
               evaluation_message(forger, {.status = Status::kPassed}) +
               evaluation_message(job, {.status = Status::kTimeout}) + start_message(job) +
               evaluation_message(job, {.status = Status::kPassed}).substr(0, 40));
  EXPECT_EQ(messages.started, 2);
  ASSERT_EQ(messages.evaluations.size(), 1);
  EXPECT_EQ(messages.evaluations[0].status, Status::kTimeout);
}

}  // namespace
}  // namespace assay::kernel
