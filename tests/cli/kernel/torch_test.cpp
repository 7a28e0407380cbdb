// KernelBench's problems and BackendBench's operators, with torch on the CPU. Importing torch is
// slow, so each test makes one evaluation.
#include "cli/kernel/project.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class KernelTorch : public KernelProject {
 protected:
  void SetUp() override {}

  Outcome evaluate_units(const std::string& arguments) {
    Outcome outcome = assay("kernel eval --json results.json " + with_python() + arguments);
    json_ = nlohmann::json::parse(read("results.json"));
    for (const auto& result : json_["solutions"]) results_[result["solution"]] = result;
    return outcome;
  }

  static std::string model(const std::string& name, const std::string& result) {
    return fmt::format(
        "import torch\nclass {}(torch.nn.Module):\n    def forward(self, a):\n        return {}\n",
        name, result);
  }

  void implement(const std::string& folder, const std::string& name, const std::string& rest) {
    write(fmt::format("ops/{}/{}.py", folder, name),
          fmt::format("def {}_kernel_impl{}\n", folder, rest));
  }

  std::string feedback(const std::string& name) { return results_[name]["feedback"]; }

  nlohmann::json json_;
};

TEST_F(KernelTorch, HardInputsKeepAProblemsStructureAndABrokenProblemCostsOnlyItself) {
  const std::string inputs =
      "size = 24\ndef get_inputs(): return [torch.rand(size, size).triu()]\ndef get_init_inputs(): "
      "return []\n";
  write("level2/1_Dies.py", "import os\nos.abort()\n");
  write("level2/2_Raises.py", "import torch\n\nsize = missing\n");
  write("level2/10_Triangle.py", model("Model", "a.abs().sum(0)") + inputs);
  write("level2/3_Strided.py", model("Model", "a + 1") +
                                   "def get_inputs(): return [torch.rand(4, 6).T]\n"
                                   "def get_init_inputs(): return []\n");
  write("level2/4_Constant.py", model("Model", "a - a") + inputs);
  write("level2/5_Nothing.py", model("Model", "()") + inputs);
  write("run/level_2_problem_5_sample_0_kernel.py", model("ModelNew", "a + 5"));
  for (const int number : {1, 2, 3, 4})
    write(fmt::format("run/level_2_problem_{}_sample_0_kernel.py", number), "");
  write("run/level_2_problem_10_sample_2_kernel.py",
        model("ModelNew", "a[:size].triu().abs().sum(0)"));
  write("run/level_2_problem_10_sample_10_kernel.py", model("ModelNew", "a.sum(0)"));
  write("run/level_1_problem_10_sample_0_kernel.py", "of another level");
  const Outcome outcome = evaluate_units("--problems level2 --solutions run --no-timing");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out,
              HasSubstr("1_Dies not judged: the reference cannot run: Python died of SIGABRT"));
  EXPECT_THAT(outcome.out, HasSubstr("2_Raises.py:3: NameError"));
  EXPECT_EQ(results_["level_2_problem_10_sample_2_kernel"]["correct"], true);
  EXPECT_THAT(feedback("level_2_problem_10_sample_10_kernel"), HasSubstr("a of both signs"));
  EXPECT_EQ(json_["summary"]["correct"], 1);
  EXPECT_EQ(json_["summary"]["not_judged"], 5);
  EXPECT_THAT(outcome.out, HasSubstr("5_Nothing not judged: it gives no values"));
  EXPECT_THAT(feedback("level_2_problem_4_sample_0_kernel"),
              ::testing::EndsWith("so a constant would pass"));
  EXPECT_THAT(outcome.out, HasSubstr("its input 'a' is not contiguous"));
}

TEST_F(KernelTorch, LayersThatCheckTheirWeightsRunInFloat64Too) {
  write("1_Layers.py", R"(import torch
class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.lstm = torch.nn.Conv1d(4, 6, 3), torch.nn.LSTM(14, 9)
    def forward(self, x):
        return self.lstm(self.conv(x))[0]
def get_inputs(): return [torch.rand(5, 4, 16)]
def get_init_inputs(): return []
)");
  write("same.py", "ModelNew = Model\n");
  EXPECT_EQ(evaluate_units("--problems 1_Layers.py --solution same.py --no-timing").status, 0);
  EXPECT_TRUE(results_["same"]["workloads"][0]["error_ratio"].is_number());
}

TEST_F(KernelTorch, ACrashCostsOneSampleAndTheNextOperatorGoesOn) {
  implement("mul__Tensor", "dies_once",
            "(x, y):\n    if x.dim() + y.dim() == 0: __import__('os').abort()\n    return y * x");
  implement("neg_", "in_place", "(x): return x.mul_(-1)");
  implement("nonzero", "by_where", "(x): return torch.nonzero(x != 0)");
  implement("isinf", "zeros", "(x): return x != x");
  implement("ones_like", "constant", "(x, **more): return torch.ones_like(x, **more)");
  implement("ge__Tensor", "strict", "(x, y): return x > y");
  implement("eq__Tensor", "never", "(x, y): return (x == y) & False");
  implement("no_such__Tensor", "lost", "(x): return x");
  const Outcome outcome = evaluate_units("--operators ops --dtype float32");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(results_["in_place"]["correct"], true) << feedback("in_place");
  EXPECT_EQ(results_["by_where"]["correct"], true) << feedback("by_where");
  EXPECT_THAT(feedback("dies_once"), HasSubstr("(f32[], f32[]): in trial 1, died of SIGABRT"));
  EXPECT_GT(results_["dies_once"]["pass_fraction"], 0.5);
  EXPECT_THAT(feedback("zeros"), HasSubstr("float32-1-special"));
  EXPECT_THAT(feedback("constant"), HasSubstr("a constant would pass"));
  EXPECT_EQ(results_["strict"]["correct"], false);
  EXPECT_EQ(results_["never"]["correct"], false);
  EXPECT_THAT(feedback("lost"), HasSubstr("names no ATen operator"));
}

TEST_F(KernelTorch, ABadLineOfATraceIsNamedAndTheRestGoesOn) {
  implement("mm", "product", "(a, b): return (b.T @ a.T).T");
  write("trace.txt",
        "\xef\xbb\xbfOperator: aten.mm.default\r\n"
        "cnt: 2, ((T([8, 16], f32), T([16, 4], f32, (1, 16))), {})\r\n"
        "cnt: 1, ((T([8, 16], f32), T([3, 4], f32)), {})\r\n"
        "cnt: 1, ((T([8, 16], f32), torch.load('x')), {})\r\n"
        "cnt: 1, ((T([99999, 99999], f32),), {})\r\n");
  const Outcome outcome = evaluate_units("--operators ops --inputs trace.txt --no-timing");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(results_["product"]["correct"], true) << feedback("product");
  EXPECT_EQ(results_["product"]["skipped_workloads"][0]["uuid"], "line 3");
  EXPECT_THAT(outcome.err, HasSubstr("trace.txt:4: 'torch.load('x')' is no value"));
  EXPECT_THAT(outcome.err, HasSubstr("trace.txt:5: a tensor is past the limit"));
}

TEST_F(KernelTorch, AnOperatorThatHangsOnASampleLosesOnlyThat) {
  implement("max_pool2d", "of_one", "(x, *window): return x.clone()");
  write("trace.txt",
        "Operator: aten.max_pool2d.default\n"
        "cnt: 1, ((T([1, 64, 64], f32), [2000000001, 1], [1, 1], [1000000000, 0]), {})\n"
        "cnt: 1, ((T([1, 64, 64], f32), [1, 1]), {})\n");
  evaluate_units("--operators ops --inputs trace.txt --no-timing --timeout 5");
  EXPECT_EQ(results_["of_one"]["correct"], true) << feedback("of_one");
  const auto& skipped = results_["of_one"]["skipped_workloads"][0];
  EXPECT_EQ(skipped["uuid"], "line 2");
  EXPECT_THAT(skipped["reason"].get<std::string>(), HasSubstr("timed out"));
}

TEST_F(KernelTorch, BadUsageIsRefusedAtOnce) {
  write("level1/1_A.py", "");
  write("run/notes.py", "");
  const std::pair<const char*, const char*> cases[] = {
      {"--problems level1", "either --solutions"},
      {"--problems level1 --solutions run", "no file is named for one of these problems"},
      {"--problems level1 --operators run", "only one of"},
      {"--operator add.Tensor", "with --solution"},
      {"--operators run", "no folder with a .py file"},
      {"--operators run --dtype flaot32", "did you mean"},
      {"--inputs t.txt --dataset run", "go with --operators"}};
  for (const auto& [arguments, message] : cases)
    expect_refusal(assay(std::string("kernel eval ") + arguments), message);
}

}  // namespace
}  // namespace assay::testing
